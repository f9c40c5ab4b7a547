local n = 9
repeat
  n = n % 2 == 0 and n // 2 or 3 * n + 1
  print(n)
until n == 1
