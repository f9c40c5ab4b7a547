local count = 0
for line in io.lines() do
  for _ in line:gmatch("%S+") do count = count + 1 end
end
print(count .. " words")
