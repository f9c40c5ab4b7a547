from math import isclose

target, guess = 11, 1.0
while not isclose(guess ** 2, target):
    guess = (guess + target / guess) / 2
print(guess)
