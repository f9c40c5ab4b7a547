const digitSum = (n) =>
  String(n)
    .split("")
    .reduce((sum, d) => sum + Number(d), 0);
console.log(digitSum(12345));
