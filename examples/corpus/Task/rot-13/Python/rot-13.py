import codecs
import sys

for line in sys.stdin:
    print(codecs.encode(line, "rot13"), end="")
