"""The parts of a message that its sender quotes from others."""

import re

from whosays.core.span import Span

_LINE = re.compile(r"[^\r\n]+")
# "> text", Supercite's "Ana> text", and Reddit's escaped "&gt; text".
_QUOTED = re.compile(r"[ \t]*(?:>|&gt;)|[ \t]*[A-Z][A-Za-z]{1,11}>[ >]")
# These marks also begin tables and smileys, so they count only after "Ana wrote:".
_QUOTED_IF_INTRODUCED = re.compile(r"[ \t]*[|:}#](?:[ >|:]|$)")
_INTRODUCTION = re.compile(
    r"(?:\b(?:wrote|writes|said|says|schreef|a écrit|escribió|ha scritto)|\bschrieb\b.{0,120})"
    r"[ \t]*(?::|\.\.\.)\s*$|\bwrote in message\b|^Quoting .{1,120}:\s*$"
)
_INTRODUCTION_START = re.compile(r"(?:On .{0,40}\d|In (?:article|message)\b|In <|Am \d|Le \d)")
# After any of these the earlier message follows to the end, with no mark on its lines.
_EARLIER_MESSAGE = re.compile(
    r"^[ \t]*-{2,20} ?(?:Original [Mm]essage|Forwarded [Mm]essage|Forwarded by\b"
    r"|Ursprüngliche Nachricht|Message d'origine)"
    r"|^Begin forwarded message:"
    r"|^(?:_{10,80}\s{1,6})?\*?From:.{1,300}\s{1,3}\*?(?:Sent|Date):.{1,100}\s{1,3}\*?(?:To|Subject):",
    re.MULTILINE,
)


def quoted_spans(text: str) -> list[Span]:
    """The quoted spans, in order and apart. "Ana wrote:" belongs to the quotation after it."""
    earlier = _EARLIER_MESSAGE.search(text)
    end = earlier.start() if earlier else len(text)
    lines = [Span(*line.span()) for line in _LINE.finditer(text, 0, end) if line[0].strip()]
    quoted = _quoted_lines([line.of(text) for line in lines])
    spans: list[Span] = []
    for line, is_quoted in [*zip(lines, quoted, strict=True), (Span(end, len(text)), earlier)]:
        if is_quoted:
            follows_on = spans and not text[spans[-1].end : line.start].strip()
            spans.append(Span(spans.pop().start, line.end) if follows_on else line)
    return spans


def own_words(text: str) -> str:
    """The message without what it quotes."""
    edges = [0, *(edge for span in quoted_spans(text) for edge in span), len(text)]
    pieces = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return "\n\n".join(filter(None, pieces))


def _quoted_lines(lines: list[str]) -> list[bool]:
    quoted: list[bool] = []
    for index, line in enumerate(lines):
        before = lines[index - 1] if index else ""
        introduced = bool(_INTRODUCTION.search(before[-200:]))
        is_quoted = bool(
            _QUOTED.match(line)
            or (_QUOTED_IF_INTRODUCED.match(line) and index and (introduced or quoted[-1]))
        )
        if is_quoted and index and not quoted[-1]:
            is_wrapped = index > 1 and bool(_INTRODUCTION_START.match(lines[index - 2]))
            if introduced or (is_wrapped and before.startswith("news:")):
                quoted[-1] = len(before) <= 200
                if is_wrapped and not _INTRODUCTION_START.match(before):
                    quoted[-2] = True
        quoted.append(is_quoted)
    return quoted
