def hamming(left, right):
    if len(left) != len(right):
        raise ValueError("lengths differ")
    return sum(a != b for a, b in zip(left, right))

print(hamming("snake", "shake"))
