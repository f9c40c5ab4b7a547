import Control.Monad (forM_)

main :: IO ()
main = forM_ [1 .. 9] $ \r ->
  putStrLn $ unwords [show (r * c) | c <- [1 .. 9]]
