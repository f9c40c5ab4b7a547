local a, b, total = {1, 4, 2}, {3, 1, 5}, 0
for i, x in ipairs(a) do
  total = total + x * b[i]
end
print(total)
