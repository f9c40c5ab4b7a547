local best = -math.huge
for _, v in pairs({a = 3, b = 12, c = 7}) do
  if v > best then best = v end
end
print("largest: " .. best)
