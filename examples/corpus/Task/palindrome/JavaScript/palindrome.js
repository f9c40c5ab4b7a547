function isPalindrome(text) {
  const clean = text.toLowerCase().replace(/[^a-z]/g, "");
  return clean === [...clean].reverse().join("");
}
console.log(isPalindrome("Step on no pets"));
