local seen, out = {}, {}
for _, v in ipairs({1, 2, 2, 3, 1}) do
  if not seen[v] then
    seen[v], out[#out + 1] = true, v
  end
end
print(table.concat(out, " "))
