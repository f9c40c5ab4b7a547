math.randomseed(os.time())
for turn = 1, 3 do
  local pips = math.random(6)
  print("turn " .. turn .. ": " .. pips)
end
