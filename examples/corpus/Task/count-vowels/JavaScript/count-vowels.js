function countVowels(text) {
  const found = text.match(/[aeiou]/gi);
  return found === null ? 0 : found.length;
}
console.log(countVowels("Asynchronous"));
