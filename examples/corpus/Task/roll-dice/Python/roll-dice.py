import random

dice = [random.randint(1, 6) for _ in range(5)]
print("You rolled", *dice)
print("Total:", sum(dice))
