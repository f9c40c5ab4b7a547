hamming :: Eq a => [a] -> [a] -> Int
hamming xs ys = length [() | (x, y) <- zip xs ys, x /= y]

main :: IO ()
main = print $ hamming "toned" "roses"
