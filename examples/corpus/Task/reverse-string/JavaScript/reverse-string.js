function reverse(text) {
  return Array.from(text).reduceRight((out, ch) => out + ch, "");
}

console.log(reverse("prototype"));
