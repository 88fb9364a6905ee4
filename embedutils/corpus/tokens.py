"""Where words and sentences begin and end."""

import unicodedata

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*"  # \p{M} is accents, and the vowels of Indic scripts
_TOKEN = regex.compile(rf"\p{{N}}+(?:[.,]\p{{N}}+)+|{_LETTERS}(?:['_]{_LETTERS})*")
_FULL_STOP = regex.compile(r"""(?r)\p{Sentence_Terminal}["'\p{Pe}\p{Pf}]*""")  # matches backwards
_ABBREVIATION = regex.compile(r"\W*(?:\p{Lu}|(?:\p{L}\.)+\p{L}|(?i:mrs?|ms|dr|st|vs))\.")


def tokenize(text: str) -> list[str]:
    """Return the words and numbers of a text, in lower case, without the punctuation.

    >>> tokenize("Don’t panic: it's only 3.5 light-years to the Café!")
    ["don't", 'panic', "it's", 'only', '3.5', 'light', 'years', 'to', 'the', 'café']
    """
    word = text.strip('.,;:()"')
    if word.isascii() and word.isalnum():  # one plain word, the commonest case by far
        return [word.lower()]
    return _TOKEN.findall(unicodedata.normalize("NFC", text.lower()).replace("’", "'"))


def ends_sentence(chunk: str) -> bool:
    """Say whether a run of characters between two spaces closes a sentence.

    >>> [ends_sentence(chunk) for chunk in ["end.", 'why?"', "and,", "Mr.", "U.S."]]
    [True, True, False, False, False]
    """
    if chunk[-1].isalnum() or chunk[-1] == ",":
        return False
    return bool(_FULL_STOP.match(chunk)) and not _ABBREVIATION.fullmatch(chunk)


def split_sentences(text: str) -> list[list[str]]:
    """Return the tokens of each sentence. A line break ends a sentence too.

    >>> split_sentences("Dr. No is back. Or is he?")
    [['dr', 'no', 'is', 'back'], ['or', 'is', 'he']]
    """
    sentences: list[list[str]] = []
    for line in text.splitlines():
        sentences.append([])
        for chunk in line.split():
            sentences[-1] += tokenize(chunk)
            if ends_sentence(chunk):
                sentences.append([])
    return [sentence for sentence in sentences if sentence]
