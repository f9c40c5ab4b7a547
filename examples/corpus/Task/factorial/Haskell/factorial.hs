factorial :: Integer -> Integer
factorial n = product [1 .. n]

main :: IO ()
main = print $ map factorial [0 .. 10]
