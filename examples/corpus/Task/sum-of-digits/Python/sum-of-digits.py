def digit_sum(n):
    """Add up the decimal digits of n."""
    return sum(int(d) for d in str(abs(n)))

print(digit_sum(31415))
