from math import comb

for n in range(7):
    row = " ".join(str(comb(n, k)) for k in range(n + 1))
    print(row.center(24))
