euclid :: Integral a => a -> a -> a
euclid a 0 = abs a
euclid a b = euclid b (a `rem` b)

main = print (euclid 84 36)
