"""Features on one line, in XML's style: name="value" name="value"."""

import html
import re
from collections.abc import Mapping

CONTROL = r"\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029"  # for a character class; all but the tab
_FEATURE = re.compile(r'\s*([^\s="]+)="([^"]*)"')
_REFERENCE = r"&(?:amp|quot|lt|gt|apos|#[0-9]{1,4});"
_UNFIT_IN_VALUE = re.compile(rf'(?={_REFERENCE})&|["\t{CONTROL}]')
_UNFIT_IN_NAME = re.compile(rf'(?={_REFERENCE})&|[\s="{CONTROL}]')


def split_features(line: str) -> tuple[dict[str, str], str]:
    """The features that the line starts with, and the rest of it."""
    features, place = {}, 0
    while found := _FEATURE.match(line, place):
        features[unescaped(found[1])], place = unescaped(found[2]), found.end()
    return features, line[place:].strip()


def joined_features(features: Mapping[str, str]) -> str:
    return " ".join(
        f'{escaped_name(name)}="{_UNFIT_IN_VALUE.sub(_reference, value)}"'
        for name, value in features.items()
    )


def escaped_name(name: str) -> str:
    return _UNFIT_IN_NAME.sub(_reference, name)


def unescaped(written: str) -> str:
    return re.sub(_REFERENCE, _character, written) if "&" in written else written


def _reference(found: re.Match[str]) -> str:
    return {"&": "&amp;", '"': "&quot;"}.get(found[0], f"&#{ord(found[0])};")


def _character(found: re.Match[str]) -> str:
    # html.unescape would drop control characters, or read them as Windows-1252.
    return chr(int(found[0][2:-1])) if "#" in found[0] else html.unescape(found[0])
