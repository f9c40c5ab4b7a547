function dot(a, b) {
  if (a.length !== b.length) throw new RangeError("lengths differ");
  return a.reduce((total, x, i) => total + x * b[i], 0);
}
console.log(dot([2, 0, 1], [3, 5, 7]));
