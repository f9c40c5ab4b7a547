local sum = 0
for d in tostring(86420):gmatch("%d") do
  sum = sum + tonumber(d)
end
print(sum)
