const path = [19];
while (path.at(-1) !== 1) {
  const n = path.at(-1);
  path.push(n % 2 ? 3 * n + 1 : n / 2);
}
console.log(path.join(" -> "));
