local function balanced(s)
  local rest = s:gsub("%b()", "")
  return rest:find("[()]") == nil
end
print(balanced("(x(y))"), balanced(")("))
