local function leap(y)
  return y % 4 == 0 and (y % 100 ~= 0 or y % 400 == 0)
end
for _, y in ipairs({1996, 2100}) do
  print(y, leap(y))
end
