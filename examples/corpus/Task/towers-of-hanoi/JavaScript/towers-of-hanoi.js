function moves(n, from, to, via) {
  if (n === 0) return [];
  return [...moves(n - 1, from, via, to), { from, to }, ...moves(n - 1, via, to, from)];
}
console.table(moves(3, "A", "C", "B"));
