"""Where each of the frame model's outputs lies. Training and inference share it."""

from whosays.core.analysis import AGENT_TYPES, ATTITUDES, INTENSITIES, POLARITIES

# One begin/inside/outside head for each, since they overlap. A new kind of span, such as a
# flame element, needs only a name here and training examples that mark it.
TAGGED = ("on", "expressive", "agent")
OUTSIDE, BEGIN, INSIDE = range(3)

# For a pair of a span and a mention.
HOLDS, REPORTS, SAME_AGENT = range(3)

_SPAN_HEADS = {
    "direct": 1,
    "subjective": 1,
    "insubstantial": 1,
    "polarity": len(POLARITIES),
    "intensity": len(INTENSITIES),
    "attitudes": len(ATTITUDES),
    "agent_type": len(AGENT_TYPES),
    # The rivals of the mentions and words that a span may point to.
    "unnamed_holder": 2,  # the writer, or someone implicit
    "no_reporter": 1,
    "new_agent": 1,
    "no_target": 1,
}
SPAN_OUTPUTS = sum(_SPAN_HEADS.values())


def _columns() -> dict[str, slice]:
    found, start = {}, 0
    for name, size in _SPAN_HEADS.items():
        found[name] = slice(start, start + size)
        start += size
    return found


COLUMNS = _columns()
