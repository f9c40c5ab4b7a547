import sys

for arg in sys.argv[1:]:
    number = int(arg)
    print(number, format(number, "b"))
