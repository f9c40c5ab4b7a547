local function mean(...)
  local sum = 0
  for _, v in ipairs({...}) do sum = sum + v end
  return sum / select("#", ...)
end
print(mean(4, 8, 15))
