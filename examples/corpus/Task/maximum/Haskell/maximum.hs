largest :: Ord a => [a] -> Maybe a
largest [] = Nothing
largest (x : xs) = Just $ foldr max x xs

main = print (largest [3, 9, 2])
