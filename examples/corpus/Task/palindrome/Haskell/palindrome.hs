import Data.Char (isAlpha, toLower)

isPalindrome :: String -> Bool
isPalindrome s = t == reverse t
  where t = map toLower (filter isAlpha s)

main = print (isPalindrome "Never odd or even")
