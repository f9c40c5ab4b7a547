dot :: Num a => [a] -> [a] -> a
dot xs ys = sum $ zipWith (*) xs ys

main :: IO ()
main = print (dot [1, 2, 3] [4, 5, 6])
