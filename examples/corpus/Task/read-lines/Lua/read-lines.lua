local file = assert(io.open("input.txt", "r"))
for line in file:lines() do
  print(line)
end
file:close()
