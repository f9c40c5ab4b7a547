def is_palindrome(text):
    letters = [c for c in text.casefold() if c.isalnum()]
    return letters == letters[::-1]

print(is_palindrome("No lemon, no melon"))
