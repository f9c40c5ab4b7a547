const prime = new Array(50).fill(true).fill(false, 0, 2);
prime.forEach((isPrime, p) => {
  if (!isPrime) return;
  console.log(p);
  for (let m = p * p; m < prime.length; m += p) prime[m] = false;
});
