function* fibonacci(limit) {
  for (let a = 0, b = 1; a < limit; [a, b] = [b, a + b]) {
    yield a;
  }
}
console.log([...fibonacci(100)].join(", "));
