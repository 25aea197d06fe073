"""Divides a transcript into turns. A colon alone does not make one."""

import re
from collections import Counter
from itertools import groupby

from whosays.core.analysis import IMPLICIT
from whosays.core.span import Span
from whosays.pipeline.form.labels import ANSWER, QUESTION, Label, possible_labels, speakers_of
from whosays.pipeline.form.parts import (
    INTERVIEWEE,
    REPORTED_QUOTATION,
    UPPER,
    Division,
    Turn,
    ends_sentence,
)
from whosays.pipeline.sentences import paragraphs

_SPOKEN = re.compile(r"\?|\bI\b|\b(?i:we|you|my|our|your|me|thanks|yes)\b")
_UNNAMED = re.compile(r"\b(?:unidentified|unknown|audience|crowd|voice)\b")
_CLOSE = re.compile(r"(?m)^\s*(?:_{4,}|\*(?: ?\*){2,}|END)\s*$|The Clerk read as follows")
_VOICE_END = re.compile("</v>")
_CAPITALIZED = re.compile(rf"\b[{UPPER}][\w-]+")
_INTRODUCING = re.compile(r"\b(?:I['’]m|I am|[Tt]his is|name is)(?: [A-Z][\w.-]+){1,3}")
_INTRODUCTION = 300  # characters of prose, after which a few turns are only an excerpt
_EXCERPT = 12  # turns
_LOOKED_AT = 600  # characters of a turn


def transcript(text: str) -> Division:
    labels = possible_labels(text)
    spoken = _speakers_labels(text, labels)
    if not spoken:
        return Division([], [])
    speakers = dict(zip(spoken, speakers_of(spoken), strict=True))
    is_record = len(spoken) >= _EXCERPT and 2 * sum(one.is_formal for one in spoken) > len(spoken)
    is_excerpt = not is_record and len(text[: spoken[0].whole.start].strip()) > _INTRODUCTION
    # A heading in capitals, such as "THE FACTS:", ends a turn as well.
    edges = [one for one in labels if one in speakers or _is_heading(text, one)]
    has_answers = any(label.office in ANSWER for label in spoken)
    turns: list[Turn] = []
    runs_on = False
    for label, span in zip(edges, _stretches(text, edges), strict=True):
        if label not in speakers or (has_answers and label.office in QUESTION):
            continue
        if close := _CLOSE.search(text, *span):
            span = Span(span.start, close.start())
        is_quoted = text.startswith(('"', "“"), span.trimmed(text).start)
        if is_excerpt or is_quoted or len(spoken) == 1:
            blocks = _before_narration(text, span, speakers[label])
            # Nothing marks the end of the last turn, so it is as long as the others.
            blocks = blocks[:1] if is_excerpt and label is spoken[-1] and not runs_on else blocks
            runs_on = runs_on or len(blocks) > 1
            span = Span(span.start, blocks[-1].end if blocks else span.start)
        turns.append(Turn(span.trimmed(text), label.span, _called(speakers[label])))
    tags = [Span(*tag.span()) for tag in _VOICE_END.finditer(text)]
    turns = [turn for turn in turns if turn.span.end > turn.span.start]
    return Division(turns, [*(label.whole for label in spoken), *tags])


def _is_heading(text: str, label: Label) -> bool:
    starts_line = text[max(0, label.whole.start - 1)] == "\n"
    return starts_line and label.written.isupper() and not label.stands_alone


def _called(speaker: Label) -> str:
    if speaker.office in ANSWER:
        return INTERVIEWEE
    is_unnamed = speaker.office in QUESTION or _UNNAMED.search(speaker.office)
    return IMPLICIT if is_unnamed else speaker.written


def _stretches(text: str, labels: list[Label]) -> list[Span]:
    ends = [*(label.whole.start for label in labels[1:]), len(text)]
    return [Span(label.whole.end, end) for label, end in zip(labels, ends, strict=False)]


def _before_narration(text: str, span: Span, speaker: Label) -> list[Span]:
    """A turn's paragraphs, until the writer takes over and speaks of the speaker."""
    blocks = [Span(span.start + a, span.start + b) for a, b in paragraphs(span.of(text))]
    for index, block in enumerate(blocks[1:], 1):
        written = block.of(text)
        was_quoted = text[blocks[0].start] in '"“' and text[blocks[index - 1].end - 1] in '"”'
        if was_quoted or _speaks_of(written, speaker) or REPORTED_QUOTATION.search(written):
            return blocks[:index]
    return blocks


def _speaks_of(written: str, speaker: Label) -> bool:
    """Whether a passage has someone in the third person, as their own words seldom do."""
    names = _CAPITALIZED.findall(_INTRODUCING.sub("", written))
    return bool(speaker.name) and speaker.name[-1] in map(str.lower, names)


def _speakers_labels(text: str, labels: list[Label]) -> list[Label]:
    """Those that name speakers, or none if the text is no transcript."""
    if not labels or labels[0].is_certain:
        return labels
    stretches = dict(zip(labels, _stretches(text, labels), strict=True))
    times = Counter(label.written for label in labels)
    asked = Counter(one.written for one in labels if stretches[one].of(text).rstrip()[-1:] == "?")
    has_questions = any(label.office in QUESTION for label in labels)

    def may_speak(label: Label) -> bool:
        if label.office in ANSWER:
            return has_questions
        # A paper puts its questions under its own name, and BROWN may be a speaker's.
        asks = asked[label.written] > 1 and not label.stands_alone
        recurs = times[label.written] > 1 and label.written.isupper() and len(label.name) == 1
        return label.may_be_a_speaker or asks or (recurs and sounds_spoken(label))

    def sounds_spoken(label: Label) -> bool:
        start, end = stretches[label]
        return bool(_SPOKEN.search(text[start : min(end, start + _LOOKED_AT)]))

    named = {word for label in labels if label.is_formal for word in label.name[-1:]}
    kept = [one for one in labels if may_speak(one) or (one.name and set(one.name) <= named)]
    kept = _without_stray_names(text, kept)
    stretches = dict(zip(kept, _stretches(text, kept), strict=True))
    order = [speaker for speaker, _ in groupby(speakers_of(kept))]
    if has_questions and any(label.office in ANSWER for label in kept):
        return kept
    # A list of people, with a few words on each.
    if 2 * sum(_speaks_of(stretches[one].of(text)[:_LOOKED_AT], one) for one in kept) > len(kept):
        return []
    # Headlines such as "Lee: I will not run" end with no stop.
    finished = [one for one in kept if _has_a_sentence(text, stretches[one])]
    spoken = [label for label in kept if sounds_spoken(label)]
    takes_turns = len(order) > len(set(order)) and 3 * len(spoken) >= len(kept)
    if takes_turns and (2 * len(finished) > len(kept) or len(kept) >= _EXCERPT):
        return kept
    is_formal = any(label.is_formal for label in set(spoken) & set(finished))
    return kept if is_formal or _is_exchange(text, kept, stretches) else []


def _is_exchange(text: str, labels: list[Label], stretches: dict[Label, Span]) -> bool:
    """One question and its reply, each under a name in capitals."""
    return (
        len(labels) > 1
        and all(label.written.isupper() and not label.stands_alone for label in labels)
        and stretches[labels[0]].of(text).rstrip().endswith("?")
    )


def _has_a_sentence(text: str, stretch: Span) -> bool:
    start = stretch.trimmed(text).start
    end = text.find("\n\n", start, stretch.end)
    return ends_sentence(text, Span(start, stretch.end if end < 0 else end).trimmed(text).end)


def _without_stray_names(text: str, labels: list[Label]) -> list[Label]:
    """A name on its own line, or after a sentence, is a label only where others vouch for it."""
    speakers = speakers_of(labels)
    times = Counter(speakers)
    alone = Counter(who for label, who in zip(labels, speakers, strict=True) if label.stands_alone)
    is_the_style = sum(count > 1 for count in alone.values()) > 1 or any(
        label.stands_alone and label.is_formal for label in labels
    )
    is_the_style |= alone.total() > 2 and alone.total() == len(labels) and len(alone) == 2

    def is_label(label: Label, speaker: Label) -> bool:
        if label.is_formal:
            return True
        if label.stands_alone:
            is_person = label.has_role or len(label.name) in (2, 3) or times[speaker] > 1
            return is_the_style and is_person and not label.is_question_or_answer
        before = text[max(0, label.whole.start - 12) : label.whole.start].rstrip(" \t")
        is_run_in = before[-1:] not in ("", "\n")
        return not is_run_in or label.written.isupper() or times[speaker] > 1

    return [label for label, who in zip(labels, speakers, strict=True) if is_label(label, who)]
