VOWELS = frozenset("aeiou")

def count_vowels(text):
    return sum(ch in VOWELS for ch in text.lower())

print(count_vowels("Comprehension"))
