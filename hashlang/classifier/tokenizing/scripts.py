"""The tokenizer `text`, which finds words in every script."""

import re
import unicodedata

import regex

# Chinese, Japanese, Yi, and the scripts whose line breaks need a dictionary: Thai, Lao, Khmer, Burmese and their kin.
_UNSPACED = r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Yi}\p{Line_Break=Complex_Context}]&&\p{L}]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
# Joiners are part of the spelling in Persian, Sinhala and Malayalam. Other graphemes, such as emoji, stand alone.
_WORD = rf"{_LETTER}+(?:[\p{{M}}\u200c\u200d]+{_LETTER}*)*"
_TOKEN = regex.compile(rf"{_WORD}|(?![\s\x1c-\x1f])\X", regex.V1)
_ASCII_TOKEN = re.compile(r"[0-9A-Za-z]+|\S")  # the same on ASCII, and faster
_GAP = regex.compile(rf" (?={_UNSPACED})(?<={_UNSPACED}\p{{M}}* )", regex.V1)
# Soft hyphens, marks of direction and the like, which nobody sees and some programs add.
_UNSEEN = re.compile("[\xad\u061c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def standardised(text: str) -> str:
    r"""One spelling for all that look the same.

    >>> standardised("Ｃafe\u0301\u200bou\xadvert")
    'Café ouvert'
    """
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", text).replace("\u200b", " "))


def words(text: str) -> list[str]:
    """Runs of letters, marks and digits. In scripts without spaces, and outside words, each grapheme.

    >>> words("बहुत अच्छा! 包裹ok")
    ['बहुत', 'अच्छा', '!', '包', '裹', 'ok']
    """
    return (_ASCII_TOKEN if text.isascii() else _TOKEN).findall(text)


def closed_up(ngrams: list[str]) -> list[str]:
    """Without spaces where the script has none.

    >>> closed_up(["包 裹", "裹 ok"])
    ['包裹', '裹 ok']
    """
    lines = "\n".join(ngrams)  # no token holds white space
    return ngrams if lines.isascii() else _GAP.sub("", lines).split("\n")
