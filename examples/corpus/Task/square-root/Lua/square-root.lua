-- Heron's method
local n, x = 3, 1
while math.abs(x * x - n) > 1e-10 do
  x = (x + n / x) / 2
end
print(x)
