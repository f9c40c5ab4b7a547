"""Near copies, in several scripts."""

import random
from itertools import accumulate

SCRIPTS = {"latin": ("abcdefghijklmnop", 6, " "), "cyrillic": ("абвгдежзиклмнопр", 6, " ")}
SCRIPTS["chinese"] = ("".join(map(chr, range(0x4E00, 0x5000))), 2, "")
SCRIPTS["hindi"] = ([consonant + vowel for consonant in "कगचजतदनपबमरलसह" for vowel in "ािीुेो"], 3, " ")
SCRIPTS["thai"] = ([consonant + vowel for consonant in "กขคงจดตนบปมรลวส" for vowel in "าิีุู"], 3, "")


def copies(texts=60, times=4, length=20, script="latin", seed=0):
    """Each text several times, with one word changed."""
    draw, (letters, size, space) = random.Random(seed), SCRIPTS[script]
    vocabulary = ["".join(draw.choices(letters, k=size)) for _ in range(500)]
    for _ in range(texts):
        words = draw.choices(vocabulary, k=length)
        for at in draw.sample(range(length), times):
            yield space.join([*words[:at], draw.choice(vocabulary), *words[at + 1 :]])


def prose(texts, script):
    """Unrelated texts of 4 to 40 words, which follow Zipf's law."""
    draw, (letters, size, space) = random.Random(0), SCRIPTS[script]
    vocabulary = ["".join(draw.choices(letters, k=draw.randint(1, size))) for _ in range(500)]
    chances = list(accumulate(1 / rank for rank in range(1, 501)))
    return [space.join(draw.choices(vocabulary, cum_weights=chances, k=draw.randint(4, 40))) for _ in range(texts)]
