import Data.Maybe (fromMaybe)

rot13 :: Char -> Char
rot13 c = fromMaybe c (lookup c table)
  where table = concat [zip s (drop 13 (cycle s)) | s <- [['a' .. 'z'], ['A' .. 'Z']]]

main = interact (map rot13)
