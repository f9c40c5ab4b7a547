backwards :: [a] -> [a]
backwards = foldl (flip (:)) []

main :: IO ()
main = interact $ unlines . map backwards . lines
