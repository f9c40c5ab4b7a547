def unique(items):
    # Dictionaries keep insertion order.
    return list(dict.fromkeys(items))

print(unique("abracadabra"))
