"""Finds what a page carries beside its article: teasers, credits, prompts and hover text."""

import re
from collections.abc import Iterator

from whosays.core.span import Span
from whosays.pipeline.form.parts import NAME_WORD, UPPER, blanked, ends_sentence, lines

_TEASER = (
    r"(?:(?i:read (?:more|next|also|this)|(?:also|must|now|don['’]t)[ -](?:read|see|watch|miss)"
    r"|see (?:also|more)|related(?: \w+)?|recommended(?: \w+)?|more(?: (?:on|from|about)"
    r" [\w ]{2,30}| stories| news| coverage)?|also on \w+|(?:full|special) coverage"
    r"|further reading|go deeper"
    r"|(?:you (?:may|might) (?:also )?like)|most (?:read|popular)|trending(?: now)?|up next|icymi"
    r"|in case you missed it|editor['’]s picks?|read|watch(?: \w+)?|listen|videos?|photos|gallery"
    r"|in pictures|slideshow|sponsored)\s*(?::|\||»|>>)|(?:READ|SEE) (?:MORE|NEXT|ALSO)\b)"
)
_CREDIT_WORD = (
    r"(?:(?:file )?(?:photo(?:graph(?:er|y)?)?|picture|pic|image|illustration)s?"
    r"(?: (?:credit|source|caption))?|credit)"
)
_AGENCY = (
    r"(?:Getty(?: Images)?|AP(?: Photos?| Images)?|AFP|REUTERS|Reuters|EPA(?:-EFE)?|PA(?: Wire)?"
    r"|Shutterstock|Alamy|Bloomberg|Associated Press|Flickr|Wikimedia Commons|iStock)"
)
_BULLET = r"[-–•►▶*>\[( ]{0,4}"
# What a line starts with, if all of it is furniture.
_OPENING = re.compile(
    rf"{_BULLET}(?:{_TEASER}|(?i:{_CREDIT_WORD}(?::| courtesy\b| by\b)|(?:cover|caption"
    r"|contributing|share this(?: \w+)?|read or share this story):)"
    r"|Image (?:copyright|caption)|Media (?:playback is|caption)|Enlarge this image"
    r"|Click to expand Image|JUST WATCHED|MUST WATCH|CLICK HERE|Click (?:here|for more)"
    r"|Copyright (?:©|\(c\)|\d{4})|©|(?:Sign up|Subscribe) (?:for|to|here|now)\b.{0,80}"
    r"(?i:newsletter|inbox|e-?mail|every (?:morning|day)|briefing|alerts)"
    r"|Follow [^\n]{2,50} on (?:Twitter|Facebook|Instagram)|Follow @"
    r"|(?:Additional r|R)eporting by [A-Z]|The (?:opinions|views) expressed (?:by|in|here)"
    r"|WEBVTT|[\d:.,]+ --> [\d:.,]+)"
)
_WHOLE_LINE = re.compile(
    r"(?i:advertisement:?|ad|story continue[sd] below(?: advertisement)?|read more|close"
    r"|(?:advertisement )?continue reading(?: the main story| below)?|more on this\.*"
    r"|article continues (?:below|after advertisement)|\[pullquote\]|loading\.+|photo|video"
    r"|slideshow \(\d+ images\))|\{time\} +\d+|\[\[Page \w+\]\]"
    r"|\((?:Mrs?|Ms|Miss)\. .{2,60} asked and was given permission.{0,80}"
)
_CAPTION_END = re.compile(
    rf"(?:[.)] +\(?(?i:{_CREDIT_WORD}):[^\n]{{2,80}}|\((?i:{_CREDIT_WORD})(?::| by)[^\n]{{2,80}}\)"
    rf"|[/|] ?{_AGENCY}(?:[/,] ?[\w ]{{2,30}})?\)?|via {_AGENCY}\)?"
    rf"|\b(?:REUTERS|AP Photo)/[^\n]{{2,60}}"
    rf"|\({_AGENCY}(?: Photo)?(?:/[^\n()]{{2,50}})\)|contributed(?: reporting)? to this"
    r" (?:report|story|article)\)?\.?|[a-z] Read more|By signing up, you agree to our [\w ]+\.?)$"
)
_INLINE = re.compile(
    rf"[(\[] ?(?:{_TEASER}|(?i:{_CREDIT_WORD}):)[^()\[\]\n]{{0,200}}[)\]]"
    r"|Hide Caption \d+ of \d+"
    r"|[(\[](?i:applause|laughter|laughs|cheers(?: and applause)?|crosstalk|inaudible|music"
    r"|booing|interruption|commercial break|soundbite of [^()\n]{1,60}|via translator"
    r"|(?:begin|end) (?:video|audio) ?(?:clip|tape)?)\.?[)\]]"
)
_LINK = re.compile(r"pic\.twitter\.com/\w+|https?://t\.co/\w+")
# A name's hover card: the full name, with headlines run on to it, up to "MORE".
_HOVER_END = re.compile(r" MORE(?![^\W\d_])")
_RUN_ON = re.compile(
    rf"\b([{UPPER}][\w'’-]{{1,24}}+)(?:,? [JS]r\.)?( (?:\(?{NAME_WORD}\)? ){{1,5}}?\1"
    rf"(?: [JS]r\.| II+)?(?=[{UPPER}\d'‘\"“]))"
)
_LONGEST_LINE, _LONGEST_CAPTION, _LONGEST_HOVER, _LONGEST_HEADLINE = 300, 400, 600, 140
_SHOUTED_WORDS = 5


def furniture(text: str) -> list[Span]:
    found = [Span(*match.span()) for match in _INLINE.finditer(text)]
    if "t.co/" in text or "pic.twitter" in text:
        found += [Span(*match.span()) for match in _LINK.finditer(text)]
    return [*found, *hover_cards(text), *_furniture_lines(text)]


def without_hover_text(text: str) -> str:
    """At the same offsets."""
    return blanked(text, list(hover_cards(text)))


def hover_cards(text: str) -> Iterator[Span]:
    start = 0
    for end in _HOVER_END.finditer(text):
        start = max(start, end.start() - _LONGEST_HOVER)
        start = max(start, text.rfind("\n", start, end.start()))
        if card := _RUN_ON.search(text, start, end.start()):
            yield Span(card.start(2), end.end())
        start = end.end()


def _furniture_lines(text: str) -> Iterator[Span]:
    spans, is_listing = lines(text), False
    is_mixed_case = not text.isupper()
    for index, line in enumerate(spans):
        written = line.of(text)
        is_headline = len(written) < _LONGEST_HEADLINE and not written.endswith((".", ".”", '."'))
        if len(written) > _LONGEST_CAPTION or _is_wrapped(text, spans, index):
            is_listing = False
        elif _WHOLE_LINE.fullmatch(written) or _CAPTION_END.search(written[-120:]):
            yield line
        elif len(written) < _LONGEST_LINE and (opening := _OPENING.match(written)):
            # Headlines follow a "Read more:" that stands alone.
            is_listing = opening.end() == len(written) and written.endswith(":")
            yield line
        elif is_headline and (
            (is_listing and not written.endswith(":"))
            or (is_mixed_case and _is_shouted_link(text, spans, index))
        ):
            yield line
        else:
            is_listing = False


def _is_wrapped(text: str, spans: list[Span], index: int) -> bool:
    """Whether a line is only a piece of a hard-wrapped sentence."""

    def runs_on(at: int) -> bool:
        if not 0 < at < len(spans) or text.count("\n", spans[at - 1].end, spans[at].start) > 1:
            return False
        return text[spans[at].start].islower() and not ends_sentence(text, spans[at - 1].end)

    return runs_on(index) or runs_on(index + 1)


def _is_shouted_link(text: str, spans: list[Span], index: int) -> bool:
    """Another article's headline in capitals, set between two paragraphs of this one."""
    written = spans[index].of(text)
    return (
        0 < index < len(spans) - 1
        and written.isupper()
        and len(written.split()) >= _SHOUTED_WORDS
        and written[-1] not in ':!)"”'
        and ends_sentence(text, spans[index - 1].end)
        and not any(spans[index + step].of(text).isupper() for step in (-1, 1))
    )
