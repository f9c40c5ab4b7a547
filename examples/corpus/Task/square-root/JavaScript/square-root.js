function sqrt(n, guess = n) {
  const better = (guess + n / guess) / 2;
  return Math.abs(better - guess) < 1e-12 ? better : sqrt(n, better);
}
console.log(sqrt(7));
