local function search(t, key)
  local lo, hi = 1, #t
  while lo <= hi do
    local mid = (lo + hi) // 2
    if t[mid] == key then return mid
    elseif t[mid] < key then lo = mid + 1
    else hi = mid - 1 end
  end
end
print(search({10, 20, 30}, 30))
