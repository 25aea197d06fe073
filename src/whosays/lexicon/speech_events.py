"""Words that report speech or a private state."""

from typing import NamedTuple

from whosays.lexicon.tables import items, rows


class SpeechEvent(NamedTuple):
    lemma: str
    strength: str
    polarity: str


SPEECH_EVENTS = {
    form: SpeechEvent(row["lemma"], row["strength"], row["polarity"])
    for row in rows("speech-events")
    for form in (row["lemma"], *items(row["forms"]))
}
