local line = io.read("l")
while line ~= nil do
  print(string.reverse(line))
  line = io.read("l")
end
