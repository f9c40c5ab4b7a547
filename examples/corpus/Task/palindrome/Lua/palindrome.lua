local function is_palindrome(s)
  s = s:lower():gsub("%W", "")
  return s == s:reverse()
end
print(is_palindrome("Top spot"))
