-- A linear congruential generator with a fixed seed.
rolls :: Integer -> [Integer]
rolls = map face . drop 1 . iterate next
  where
    next s = (s * 48271) `mod` 2147483647
    face s = s `mod` 6 + 1

main = print (take 5 (rolls 42))
