search :: (Int -> Ordering) -> Int -> Int -> Maybe Int
search f lo hi
  | lo > hi = Nothing
  | otherwise = case f mid of
      LT -> search f (mid + 1) hi
      GT -> search f lo (mid - 1)
      EQ -> Just mid
  where mid = (lo + hi) `div` 2

main = print $ search (\x -> compare (x * x) 144) 0 100
