def dot(u, v):
    return sum(x * y for x, y in zip(u, v, strict=True))

if __name__ == "__main__":
    print(dot([1, 0, 2], [4, 4, 4]))
