def primes(limit):
    seen = set()
    for p in range(2, limit):
        if p not in seen:
            yield p
            seen.update(range(p * p, limit, p))

print(*primes(90))
