local function vowels(s)
  local _, n = s:gsub("[AEIOUaeiou]", "")
  return n
end
print(vowels("metatable"))
