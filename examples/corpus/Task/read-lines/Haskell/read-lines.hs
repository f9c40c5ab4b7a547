main :: IO ()
main = do
  rows <- lines <$> readFile "input.txt"
  mapM_ putStrLn $ zipWith label [1 ..] rows
  where label n s = show n ++ ": " ++ s
