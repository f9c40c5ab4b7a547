main :: IO ()
main = do
  text <- getContents
  let n = length (words text)
  putStrLn $ show n ++ " words"
