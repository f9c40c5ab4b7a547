isLeap :: Int -> Bool
isLeap y = by 400 || (by 4 && not (by 100))
  where by n = y `mod` n == 0

main = print $ filter isLeap [1896 .. 1912]
