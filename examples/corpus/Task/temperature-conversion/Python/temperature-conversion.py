def to_celsius(fahrenheit):
    return (fahrenheit - 32) * 5 / 9

for degrees in [32, 98.6, 212]:
    print(degrees, round(to_celsius(degrees), 1), sep="\t")
