"use strict";

const sizes = [100, 9, 25, 3];
const sorted = sizes.slice().sort((a, b) => a - b);
console.log(JSON.stringify(sorted));
