"""Gives signed words to their signer: letters, embedded tweets, and quotations with a dash."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whosays.core.analysis import IMPLICIT
from whosays.core.span import Span
from whosays.lexicon.common_words import is_common
from whosays.lexicon.people import GENDERS, TITLES
from whosays.pipeline.form.parts import (
    NAME_WORD,
    PARTICLE,
    REPORTED_QUOTATION,
    Division,
    Turn,
    ends_sentence,
    lines,
)

_NAME = rf"{NAME_WORD}(?: (?:{NAME_WORD}|{PARTICLE}\b|and\b)){{1,5}}"
_DASH = r"(?:[—–―~]|--?) ?"
_TWEET = re.compile(
    r"(?:[—–]|(?<=\s)-)\s{0,3}(?P<name>[^\s()—–][^()\n—–]{0,60}?) ?\(@\w{1,20}\)"
    r"(?: (?:[A-Z][a-z]+\.? \d\d?,|\d\d? [A-Z][a-z]+) \d{4})?"
)
_SIGNED_QUOTATION = re.compile(
    rf"""(?m)^[ \t]*(?P<words>["“][^\n]{{10,1500}}[.!?…]["”])\s{{0,4}}"""
    rf"(?P<signature>{_DASH}(?P<name>{_NAME})(?:(?:,| \()[^\n]{{2,120}})?)[ \t\r]*$"
)
_SIGNATURE = re.compile(
    rf"(?P<dash>{_DASH})?(?P<name>{_NAME}|(?i:name (?:and address )?(?:supplied|withheld)))"
    r"(?P<place>(?:,| \(| [|/–—-]| of| via)[^\n?!]{2,90})?,?"
)
_LAST_SENTENCE = re.compile(r""".*[a-z]{3}[.!?]["”’]? +(?=\S)""")
_HEADING = re.compile(
    r"(?i)(?:(?:your|readers?['’]?|the) )?(?:letters?(?: to the editor| page)?|mailbag|postbag)\b"
    r"(?:\s*[:|–—-].*)?|your (?:views|say)|readers (?:write|respond|react)\b.*|have your say"
)
_SALUTATION = re.compile(
    r"(?i)(?:(?:dear )?(?:sirs?|madam|editors?)|to the editors?|dear [\w. ]{2,40})"
    r"\s?[,:–—-](?: [–—-])?"
)
_FAREWELL = re.compile(
    r"(?i)(?:yours(?:,? \w+\.?)?|sincerely(?: yours)?|respectfully|(?:kind|best) regards),?"
)
_ABOUT_THE_SIGNER = re.compile(r"\(?The (?:writer|author)s? (?:is|are|was)\b")
_FROM = re.compile(rf"From:? (?P<name>{_NAME})(?:,[^\n]{{2,90}})?:?")
_VERB = re.compile(r" (?:is|are|was|were|ha[sd]|have|will|would|but|said)\b")
_LONGEST_LETTER, _LONGEST_LETTERHEAD = 2500, 300
_LONGEST_TWEET, _LONGEST_SIGNATURE, _LONGEST_ADDRESS, _ADDRESS_LINES = 450, 130, 70, 3


def signed_passages(text: str) -> Division:
    """Tweets and quotations, which any article may hold."""
    found, at = Division([], []), 0
    for tweet in _TWEET.finditer(text) if "(@" in text else ():
        end = Span(at, tweet.start()).trimmed(text).end
        start = max(at, text.rfind("\n", at, end) + 1)
        if len(text[start:end].strip()) > _LONGEST_TWEET:
            # Nothing shows where it starts, so only its last sentence is surely the signer's.
            last = _LAST_SENTENCE.match(text, end - _LONGEST_TWEET, end)
            start = last.end() if last else end
        _add(found, text, Span(start, end), Span(*tweet.span("name")), Span(*tweet.span()))
        at = tweet.end()
    for signed in _SIGNED_QUOTATION.finditer(text):
        if _is_personal(signed["name"]) and "(@" not in signed["signature"]:
            spans = (Span(*signed.span(part)) for part in ("words", "name", "signature"))
            _add(found, text, *spans)
    return found


def _add(found: Division, text: str, words: Span, name: Span, signature: Span) -> None:
    found.unspoken.append(signature)
    words, written = words.trimmed(text), name.words(text)
    if words.end > words.start:
        is_withheld = written.lower().startswith("name ")
        found.turns.append(Turn(words, name, IMPLICIT if is_withheld else written))


def _is_personal(name: str) -> bool:
    words = [word.strip(".").title() for word in name.split()]
    if words[0] in GENDERS or words[0].lower() in TITLES:
        return True
    return words[0] == "Name" or not any(map(is_common, words[:1] + words[-1:]))


class _Signature(NamedTuple):
    span: Span
    name: Span
    is_full: bool  # it has a place or a farewell, as a subheading or a byline has not


def letters(text: str) -> Division:
    found, spans = Division([], []), lines(text)
    headings = [line for line in spans[:3] if _HEADING.fullmatch(text, *line)]
    greetings = [Span(*m.span()) for line in spans if (m := _SALUTATION.match(text, *line))]
    if not headings and len(greetings) == 1 and _is_the_document(text, greetings[0]):
        return found
    is_marked = bool(headings or greetings)
    if headings and (senders := [m for line in spans if (m := _FROM.fullmatch(text, *line))]):
        for sender, end in zip(
            senders, [*(m.start() for m in senders[1:]), len(text)], strict=True
        ):
            name, whole = Span(*sender.span("name")), Span(*sender.span())
            _add(found, text, Span(whole.end, end), name, whole)
        return found
    signatures = list(_signatures(text, spans, is_marked))
    if not headings and len(greetings) < 2:
        signatures = [signature for signature in signatures if signature.is_full]
    if not is_marked and not _are_letters(text, signatures):
        return found
    start, waiting = headings[-1].end if headings else 0, greetings[::-1]
    for signature in signatures:
        words, is_greeted = Span(start, signature.span.start), False
        while waiting and waiting[-1].start < words.end:
            found.unspoken.append(waiting.pop())
            words, is_greeted = Span(found.unspoken[-1].end, words.end), True
        if is_greeted or headings or len(signatures) > 1:
            words = words if is_greeted else _without_headline(text, words)
            _add(found, text, words, signature.name, signature.span)
        start = signature.span.end
    return found if found.turns else Division([], [])


def _is_the_document(text: str, greeting: Span) -> bool:
    """A document that is one private or open letter is its writer's, as a column is."""
    is_to_an_editor = re.search(r"(?i)\b(?:sirs?|madam|editors?)\b", greeting.of(text))
    return greeting.start < _LONGEST_LETTERHEAD and not is_to_an_editor


def _are_letters(text: str, signatures: list[_Signature]) -> bool:
    """With no heading or greeting: short texts that quote nobody, each signed, fill the page."""
    if len(signatures) < 2 or text[signatures[-1].span.end :].strip():
        return False
    starts = [0, *(signature.span.end for signature in signatures[:-1])]
    return not REPORTED_QUOTATION.search(text) and all(
        signature.span.start - start < _LONGEST_LETTER
        for start, signature in zip(starts, signatures, strict=True)
    )


def _without_headline(text: str, letter: Span) -> Span:
    """The editor wrote the line above a letter."""
    start = letter.trimmed(text).start
    end = text.find("\n\n", start, letter.trimmed(text).end)
    is_headline = 0 < end - start < _LONGEST_SIGNATURE and text[end - 1] not in '.!,:"”'
    return Span(end, letter.end) if is_headline else letter


def _signatures(text: str, spans: list[Span], is_marked: bool) -> Iterator[_Signature]:
    taken = 0
    for index, line in enumerate(spans):
        if line.start < taken:
            continue
        before = spans[index - 1]
        has_farewell = index > 0 and bool(_FAREWELL.fullmatch(text, *before))
        match = None
        if index > 0 and (has_farewell or ends_sentence(text, before.end)):
            match = _signed(text, line)
        if not match and is_marked and (body := _LAST_SENTENCE.match(text, *line)):
            match = _signed(text, Span(body.end(), line.end))
            match = match if match and (match["place"] or match["dash"]) else None
        if match:
            taken = _address_end(text, spans[index : index + 1 + _ADDRESS_LINES], match)
            is_full = has_farewell or taken > line.end or bool(match["place"])
            start = before.start if has_farewell else match.start()
            yield _Signature(Span(start, taken), Span(*match.span("name")), is_full)


def _signed(text: str, line: Span) -> re.Match[str] | None:
    if line.end - line.start > _LONGEST_SIGNATURE or _SALUTATION.match(text, *line):
        return None
    match = _SIGNATURE.fullmatch(text, *line)
    # "Ann Lee, the mayor, was not there." is a sentence.
    is_sentence = text[line.end - 1] in '.:"”' and re.search(r" [a-z]+[.:]|said", line.of(text))
    if not match or is_sentence or _VERB.search(text, *line):
        return None
    return match if _is_personal(match["name"]) else None


def _address_end(text: str, spans: list[Span], signature: re.Match[str]) -> int:
    end = spans[0].end
    for line in spans[1:]:
        written = line.of(text)
        is_apart = text.count("\n", end, line.start) > 1
        is_place = all(word[0].isupper() or word[0].isdigit() for word in written.split())
        is_first = end == spans[0].end and not signature["place"]
        is_address = (
            len(written) < _LONGEST_ADDRESS
            and not _SALUTATION.match(written)
            and (is_place or not ends_sentence(text, line.end))
            and (not is_apart or (is_first and is_place))
        )
        if not (is_address or _ABOUT_THE_SIGNER.match(written)):
            break
        end = line.end
    return end
