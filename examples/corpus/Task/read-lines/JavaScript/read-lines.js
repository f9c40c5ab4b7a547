const fs = require("fs");

fs.readFile("input.txt", "utf8", (err, data) => {
  if (err) throw err;
  data.split("\n").forEach((line, i) => console.log(i + 1, line));
});
