local row = {1}
for n = 1, 6 do
  print(table.concat(row, " "))
  for k = n + 1, 2, -1 do
    row[k] = (row[k] or 0) + row[k - 1]
  end
end
