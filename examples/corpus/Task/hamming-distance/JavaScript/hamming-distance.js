function hamming(a, b) {
  const different = [...a].filter((ch, i) => ch !== b[i]);
  return different.length;
}
console.log(hamming("stone", "shore"));
