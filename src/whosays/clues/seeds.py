"""The nouns from which bootstrapping starts."""

import re
from collections.abc import Iterable
from pathlib import Path

from whosays.core.errors import InputError
from whosays.lexicon.tff import bundled_lists, list_text, load_clues
from whosays.lexicon.tokens import ANY_POS, spelling

# Table 2.6 of the MPQA workshop's report.
SEEDS = """lie bet win fun need opposition refuge hope critic spite harm greed danger risk pressure
    friend doubt fear fan pain""".split()
_WORD = re.compile(r"""[^\s,;"]+""")


def seed_words(given: Iterable[str]) -> list[str]:
    """Each item is words, a text file of words, a TFF file or a bundled list's name."""
    words = []
    for item in given:
        if item.lower().endswith(".tff") or item in bundled_lists():
            singles = [clue.words[0] for clue in load_clues(item) if len(clue.words) == 1]
            words += [word.text for word in singles if word.pos in ("noun", "NN", "NNS", ANY_POS)]
            continue
        is_path = any(sign in item for sign in "./\\")
        words += _WORD.findall(list_text(Path(item)) if is_path else item)
    if not words:
        raise InputError("--seeds gives no nouns; name some, such as --seeds fear,hope")
    return list(dict.fromkeys(map(spelling, words)))
