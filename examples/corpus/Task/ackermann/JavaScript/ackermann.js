const ack = (m, n) => {
  if (m === 0) return n + 1;
  return ack(m - 1, n === 0 ? 1 : ack(m, n - 1));
};
console.log(`A(2, 4) = ${ack(2, 4)}`);
