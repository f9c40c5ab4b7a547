import qualified Data.Set as Set

unique :: Ord a => [a] -> [a]
unique = Set.toList . Set.fromList

main = print $ unique [3, 1, 3, 2, 1]
