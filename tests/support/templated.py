"""Near copies, in several scripts."""

import random

SCRIPTS = {"latin": ("abcdefghijklmnop", 6, " "), "cyrillic": ("абвгдежзиклмнопр", 6, " ")}
SCRIPTS["chinese"] = ("".join(map(chr, range(0x4E00, 0x5000))), 2, "")


def copies(texts=60, times=4, length=20, script="latin", seed=0):
    """Each text several times, with one word changed."""
    draw, (letters, size, space) = random.Random(seed), SCRIPTS[script]
    vocabulary = ["".join(draw.choices(letters, k=size)) for _ in range(500)]
    for _ in range(texts):
        words = draw.choices(vocabulary, k=length)
        for at in draw.sample(range(length), times):
            yield space.join([*words[:at], draw.choice(vocabulary), *words[at + 1 :]])
