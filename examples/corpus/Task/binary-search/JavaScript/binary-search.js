function search(xs, key, lo = 0, hi = xs.length - 1) {
  if (lo > hi) return -1;
  const mid = (lo + hi) >>> 1;
  if (xs[mid] === key) return mid;
  return xs[mid] < key ? search(xs, key, mid + 1, hi) : search(xs, key, lo, mid - 1);
}
console.log(search([1, 4, 9, 16], 9));
