newtype Celsius = Celsius Double deriving (Show)

fromKelvin :: Double -> Celsius
fromKelvin k = Celsius (k - 273.15)

main = print . fromKelvin =<< readLn
