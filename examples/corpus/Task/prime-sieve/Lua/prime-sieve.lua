local crossed = {}
for p = 2, 70 do
  if not crossed[p] then
    io.write(p, "\n")
    for m = p * p, 70, p do crossed[m] = true end
  end
end
