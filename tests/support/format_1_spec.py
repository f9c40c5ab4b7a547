"""Format 1's features as a plain loop: the specification that the fast code is checked against."""

import re

BASE = 0x9E3779B1
MODULUS = 2**32
PAD = b"\0\0\0"
TOKEN = re.compile(rb"[A-Za-z0-9_\x80-\xff]+|[^ ]")


def scramble(number):
    mixed = number + 1
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        mixed = (mixed ^ mixed >> shift) * factor % MODULUS
    return mixed


def chain(codes):
    total = 0
    for code in codes:
        total = (total * BASE + code) % MODULUS
    return total


def word(token):
    return chain(scramble(256 + byte) for byte in reversed(token.lower()))


def shape(token):
    first = token[:1]
    if first.isupper():
        first = b"A"
    elif first.isdigit():
        first = b"0"
    elif first.islower() or first == b"_" or first[0] > 127:
        first = b"a"
    return scramble(512 + first[0])


def buckets(window, bits):
    """The sorted, distinct buckets of one window."""
    padded = PAD + window + PAD
    hashes = []
    for start in range(len(padded) - 3):
        hashes += [chain(map(scramble, padded[start : start + size])) for size in (2, 3)]
    tokens = TOKEN.findall(padded)
    for a, b, c, d in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        hashes += [
            word(a),
            chain([word(a), word(b)]),
            chain([shape(a), shape(b), shape(c)]),
            chain([shape(a), shape(b), shape(c), shape(d)]),
            chain([word(a), shape(b), shape(c)]),
            chain([shape(a), shape(b), word(c)]),
        ]
    return sorted({value >> (32 - bits) for value in hashes})
