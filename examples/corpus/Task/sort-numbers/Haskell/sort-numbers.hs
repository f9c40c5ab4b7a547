import Data.List (partition)

qsort :: Ord a => [a] -> [a]
qsort [] = []
qsort (p : xs) = let (l, r) = partition (< p) xs in qsort l ++ p : qsort r

main = print (qsort [6, 2, 9, 1])
