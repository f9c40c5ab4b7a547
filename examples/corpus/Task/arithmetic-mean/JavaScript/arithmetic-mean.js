const scores = [72, 88, 95, 61];
let total = 0;
for (const score of scores) {
  total += score;
}
console.log((total / scores.length).toFixed(1));
