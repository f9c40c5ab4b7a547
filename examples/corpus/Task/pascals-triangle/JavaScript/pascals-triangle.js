let row = [1];
while (row.length <= 7) {
  console.log(row.join(" "));
  row = [0, ...row].map((x, i) => x + (row[i] || 0));
}
