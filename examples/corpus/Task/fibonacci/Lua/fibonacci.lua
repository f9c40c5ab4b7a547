local fib = setmetatable({[0] = 0, 1}, {
  __index = function(t, n)
    t[n] = t[n - 1] + t[n - 2]
    return t[n]
  end,
})
print(fib[50])
