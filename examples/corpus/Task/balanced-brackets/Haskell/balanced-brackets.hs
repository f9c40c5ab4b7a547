balanced :: String -> Bool
balanced s = all (>= 0) depths && last depths == 0
  where
    depths = scanl (+) 0 (map step s)
    step '(' = 1
    step ')' = -1
    step _ = 0

main = print (balanced "(a(b))")
