local convert = {}
function convert.to_kelvin(c)
  return c + 273.15
end
print(string.format("%.2f K", convert.to_kelvin(25)))
