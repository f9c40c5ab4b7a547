def balanced(text):
    depth = 0
    for char in text:
        depth += {"[": 1, "]": -1}.get(char, 0)
        if depth < 0:
            return False
    return not depth

print(balanced("[[]]["))
