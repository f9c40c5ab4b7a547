local t = {14, 3, 27, 8}
table.sort(t, function(a, b)
  return a < b
end)
print(table.unpack(t))
