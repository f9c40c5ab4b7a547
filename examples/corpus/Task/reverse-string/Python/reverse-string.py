def reverse(text: str) -> str:
    return "".join(reversed(text))

assert reverse("") == ""
print(reverse("generator"))
