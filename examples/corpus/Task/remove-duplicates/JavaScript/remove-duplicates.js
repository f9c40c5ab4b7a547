function unique(items) {
  return [...new Set(items)];
}

console.log(unique(["red", "blue", "red"]));
