const toBinary = (n) => n.toString(2).padStart(8, "0");

[3, 42, 255].forEach(function (n) {
  console.log(n, toBinary(n));
});
