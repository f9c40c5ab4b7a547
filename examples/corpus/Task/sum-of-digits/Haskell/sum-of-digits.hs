import Data.Char (digitToInt)

digitSum :: Integer -> Int
digitSum = sum . map digitToInt . show . abs

main = print (digitSum (2 ^ 100))
