const history = [];
history.push("home", "search", "cart");
while (history.length > 0) {
  console.log(`leaving ${history.pop()}`);
}
