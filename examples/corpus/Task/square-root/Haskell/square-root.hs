root :: Double -> Double
root n = until close improve n
  where
    close x = abs (x * x - n) < 1e-9
    improve x = (x + n / x) / 2

main = print (root 5)
