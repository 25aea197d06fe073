"""What the stance model reads and gives back. Training and inference share it."""

from collections.abc import Sequence
from dataclasses import dataclass

from whosays.models.tokens import CLS, SEP, Chunk

WINDOW = 192
LONGEST_QUESTION = 64
LONGEST_HEADLINE = 24
LONGEST_CHUNK = 96

SIDES = ("yes", "no", "both")
OPPOSITE = {"yes": "no", "no": "yes", "both": "both"}
# Each token gets these outputs. A sentence's (answers at all, *SIDES) is the sum of its
# marker's and the mean of its tokens'. SPEAKER is (names no holder, holds yes, holds no).
AT_MARKER, AT_TOKENS, SPEAKER = slice(0, 4), slice(4, 8), slice(8, 11)
OUTPUTS = 11


@dataclass(frozen=True)
class Window:
    ids: list[int]
    markers: list[int]  # where each run starts; its tokens follow


def token_budget(question: Sequence[int], headline: Sequence[int]) -> int:
    return WINDOW - len(question) - min(len(headline), LONGEST_HEADLINE) - 4


def window(question: Sequence[int], headline: Sequence[int], chunks: Sequence[Chunk]) -> Window:
    """Several sentences at once: each has its neighbours for context at no extra cost."""
    ids, markers = [CLS, *question, SEP, *headline[:LONGEST_HEADLINE], SEP], []
    for chunk in chunks:
        markers.append(len(ids))
        ids += [CLS, *chunk.ids]
    return Window([*ids, SEP], markers)
