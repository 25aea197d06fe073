"""Flat phrases, as a shallow parser gives them, cut from a sentence's dependencies."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from whosays.corpus.syntax import Token

OUTSIDE = "O"
_CATEGORIES = {
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM"), "NP"),
    **dict.fromkeys(("VERB", "AUX"), "VP"),
    "ADP": "PP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
    "SCONJ": "SBAR",
    "CCONJ": "CONJP",
}
_BEFORE_HEAD = set("amod aux auxpass compound det nmod nummod poss predet quantmod".split())
_EITHER_SIDE = {"case", "neg", "prt"}


class FlatPhrase(NamedTuple):
    category: str
    tokens: list[Token]


def chunks_of(sentence: Sequence[Token]) -> list[FlatPhrase]:
    """Every token is in one. Punctuation and the like are in chunks of the category O."""
    runs = groupby(range(len(sentence)), lambda index: _chunk_head(sentence, index))
    return [
        FlatPhrase(_CATEGORIES.get(sentence[head].pos, OUTSIDE), [sentence[index] for index in run])
        for head, run in runs
    ]


def _chunk_head(sentence: Sequence[Token], index: int) -> int:
    while sentence[index].head != index and _leans(sentence, index):
        index = sentence[index].head
    return index


def _leans(sentence: Sequence[Token], index: int) -> bool:
    token = sentence[index]
    if token.relation in _EITHER_SIDE or token.tag == "HYPH":
        return True
    if token.head < index:
        return False
    if token.relation not in ("advmod", "npadvmod"):
        return token.relation in _BEFORE_HEAD
    # "very good", and "has often said" but not "often said".
    head = sentence[token.head]
    before = sentence[max(0, index - 1)]
    in_verb_group = before.head == token.head and before.relation in ("aux", "auxpass", "neg")
    return head.pos in ("ADJ", "ADV", "NUM") or head.relation == "amod" or in_verb_group
