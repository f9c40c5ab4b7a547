const range = Array.from({ length: 10 }, (_, i) => i + 1);
for (const row of range) {
  const cells = range.map((col) => String(row * col).padStart(4));
  console.log(cells.join(""));
}
