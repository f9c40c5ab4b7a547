mean :: [Double] -> Maybe Double
mean [] = Nothing
mean xs = Just (sum xs / fromIntegral (length xs))

main = maybe (putStrLn "empty") print (mean [3, 1, 4])
