SIZE = 12

for row in range(1, SIZE + 1):
    cells = (f"{row * col:>4}" for col in range(1, SIZE + 1))
    print("".join(cells))
