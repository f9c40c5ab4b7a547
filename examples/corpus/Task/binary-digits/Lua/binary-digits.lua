local n, bits = 77, ""
repeat
  bits = (n % 2) .. bits
  n = math.floor(n / 2)
until n == 0
print(bits)
