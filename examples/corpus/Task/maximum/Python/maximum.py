prices = {"tea": 3.2, "coffee": 4.1, "water": 1.0}

name = max(prices, key=prices.get)
print(name)
print(f"{prices[name]:.2f}")
