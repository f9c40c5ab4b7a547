const roll = () => Math.floor(Math.random() * 6) + 1;

setTimeout(() => {
  console.log("You rolled", roll(), "and", roll());
}, 100);
