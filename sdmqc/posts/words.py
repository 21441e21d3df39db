"""Words: how text is cut into them, when two are the same, and how common one is."""

import math
import unicodedata
from functools import cache, lru_cache

import regex
from opencc import OpenCC
from wordfreq import get_frequency_dict

LANGUAGES = ("en", "es", "fr", "de", "pt", "nl", "it", "zh", "ja")

# Scripts that join words, or words and particles, without spaces. Each character counts as a word.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
UNSPACED = regex.compile(_UNSPACED)
WORD = regex.compile(
    rf"""
    \p{{Lu}}?\p{{Ll}}[\p{{Ll}}\p{{M}}]* | \p{{Lu}}+(?!\p{{Ll}})  # CamelCase is two words
    | {_UNSPACED} | [\p{{Lo}}\p{{M}}--{_UNSPACED}]+ | \d+(?:\.\d+)?
    | (?<!(?<![\w'’])\p{{L}}|\b(?i:st|ste|mt|ft|co|spp?|cf|aff|nr|prob|poss|jan|feb|aug|sept?|oct|nov|dec))\.
    | (?<!\w)- | -(?!\w) | \n | [^\w\s.*\#"“”„«»'‘’`ʻ‐‑-]  # marks that part words; the rest only decorate them
    """,
    regex.VERBOSE | regex.V1,
)
_SAME_AS = {"grey": "gray", "coloured": "colored", "saint": "st", "mount": "mt", "&": "and"}
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "×": "x"})
_simplified = OpenCC("t2s").convert


@lru_cache(maxsize=200_000)
def lowered(word: str) -> str:
    return _simplified(word) if UNSPACED.match(word) else word.casefold()


@lru_cache(maxsize=200_000)
def folded(word: str) -> str:
    """One form for spellings that differ in case, accents or orthography.

    >>> folded("Héron"), folded("GREY"), folded("鵲")
    ('heron', 'gray', '鹊')
    """
    word = lowered(word)
    if not word.isascii() and not UNSPACED.match(word):
        letters = unicodedata.normalize("NFD", word.translate(_PLAIN_LETTERS))
        word = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return _SAME_AS.get(word, word)


def words_of(name: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", name))


def key_of(name: str) -> str:
    """A name without its spaces and hyphens, on which people never agree.

    >>> key_of("White's Tree-Frog") == key_of("#whitestreefrog")
    True
    """
    if name.isascii() and name.isalpha():
        return _SAME_AS.get(name.lower(), name.lower())
    return "".join(map(folded, words_of(name)))


def commonness(word: str, languages: tuple[str, ...] = LANGUAGES) -> float:
    """The Zipf frequency in the language that uses the word most: 6 is once in 1,000 words. Under 3 counts as 0."""
    frequency = _frequencies(languages).get(word.casefold())
    return math.log10(frequency) + 9 if frequency else 0


@lru_cache(maxsize=200_000)
def is_foreign(word: str) -> bool:
    """Whether it is one of the commonest words of a language other than English.

    >>> is_foreign("het"), is_foreign("die"), is_foreign("elk")
    (True, False, False)
    """
    return word.isalpha() and commonness(word) > 6.3 and commonness(word, ("en",)) < 5


@cache
def _frequencies(languages: tuple[str, ...]) -> dict[str, float]:
    highest: dict[str, float] = {}
    for language in languages:
        for word, frequency in get_frequency_dict(language, "small").items():
            highest[word] = max(frequency, highest.get(word, 0))
    return highest
