function isLeap(year) {
  return new Date(year, 1, 29).getMonth() === 1;
}

[1900, 2000, 2023].forEach((y) => console.log(`${y}: ${isLeap(y)}`));
