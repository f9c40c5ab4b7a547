local a, b, d = "lunar", "solar", 0
for i = 1, #a do
  if a:sub(i, i) ~= b:sub(i, i) then d = d + 1 end
end
print(d)
