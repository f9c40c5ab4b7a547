const factorial = (n) => {
  if (n <= 1n) return 1n;
  return n * factorial(n - 1n);
};
console.log(factorial(25n).toString());
