local stack = {}
table.insert(stack, "plate")
table.insert(stack, "bowl")
while #stack > 0 do
  print(table.remove(stack))
end
