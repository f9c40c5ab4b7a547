local function move(n, src, dst, via)
  if n == 0 then return end
  move(n - 1, src, via, dst)
  print(("disk %d: %s to %s"):format(n, src, dst))
  move(n - 1, via, dst, src)
end
move(4, "A", "B", "C")
