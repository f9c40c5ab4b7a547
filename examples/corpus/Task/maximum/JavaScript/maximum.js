const trees = [
  { name: "oak", height: 31 },
  { name: "fir", height: 54 },
];
console.log(Math.max(...trees.map(({ height }) => height)));
