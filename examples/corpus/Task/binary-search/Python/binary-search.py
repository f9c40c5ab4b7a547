from bisect import bisect_left

def find(items, key):
    i = bisect_left(items, key)
    return i if i < len(items) and items[i] == key else None

print(find([2, 3, 5, 7, 11], 7))
