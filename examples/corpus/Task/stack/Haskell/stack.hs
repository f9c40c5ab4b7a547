data Stack a = Empty | Push a (Stack a) deriving (Show)

pop :: Stack a -> Maybe (a, Stack a)
pop Empty = Nothing
pop (Push x rest) = Just (x, rest)

main = print $ pop (Push 1 (Push 2 Empty))
