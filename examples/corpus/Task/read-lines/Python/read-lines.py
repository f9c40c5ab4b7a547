def show(path):
    with open(path, encoding="utf-8") as handle:
        for number, line in enumerate(handle, start=1):
            print(number, line.rstrip())

show("input.txt")
