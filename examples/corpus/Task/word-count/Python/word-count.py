import sys
from collections import Counter

for word, n in Counter(sys.stdin.read().split()).most_common():
    print(f"{n:5} {word}")
