for row = 1, 8 do
  local cells = {}
  for col = 1, 8 do cells[#cells + 1] = row * col end
  print(table.concat(cells, "\t"))
end
