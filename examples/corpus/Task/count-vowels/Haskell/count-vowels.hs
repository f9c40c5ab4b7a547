vowels :: String -> Int
vowels = length . filter (`elem` "aeiouAEIOU")

main :: IO ()
main = getLine >>= print . vowels
