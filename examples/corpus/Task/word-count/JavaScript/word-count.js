const counts = new Map();
for (const word of "to be or not to be".split(/\s+/)) {
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
console.log(counts);
