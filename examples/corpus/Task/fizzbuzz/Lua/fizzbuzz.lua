for i = 1, 100 do
  local s = ""
  if i % 3 == 0 then s = "Fizz" end
  if i % 5 == 0 then s = s .. "Buzz" end
  print(s ~= "" and s or i)
end
