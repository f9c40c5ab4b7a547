binary :: Int -> String
binary n
  | n < 2 = show n
  | otherwise = let (q, r) = n `divMod` 2 in binary q ++ show r

main = mapM_ (putStrLn . binary) [5, 50]
