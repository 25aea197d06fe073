"""Tells which column of a table of labels holds what."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from whosays.agreement.sheet import label_key
from whosays.core.errors import InputError
from whosays.core.scope import as_list

MISSING = ("", "na", "n/a", "#n/a", "<na>", "nan", "null")
_RATER = "(?:rater|annotator|worker|coder|judge|tagger|observer)"
_ID = "(?:[ _-]?(?:id|no|number|name))?"
_USUAL_NAMES = {
    "item": f"(?i)(?:item|unit|task|subject|patient|case|document|doc){_ID}|(?:gu)?id",
    "rater": f"(?i){_RATER}{_ID}",
    "label": "(?i)rating|label|tag|category|answer|code|judge?ment|annotation|value",
    "count": "n|(?i:count|freq|frequency)",  # a capital N may be a rater's initial
}
_NUMBERED_RATER = re.compile(rf"(?i){_RATER}[ _.-]?(?:\d+|[a-z])")
_TEXT = re.compile("(?i)text|sentence|passage|message|(?:comment|note|remark)s?")


@dataclass(frozen=True)
class Columns:
    """A wide table has `raters`, which may be patterns. A long one has `rater` and `label`."""

    raters: Sequence[str] = ()
    item: str | None = None
    rater: str | None = None
    label: str | None = None
    count: str | None = None  # how many items a row of a wide table stands for


def settled(given: Columns, table: Mapping[str, Sequence[str]], origin: str) -> Columns:
    """The columns as the table spells them, with the usual names for those not given."""
    if given.raters and (given.rater or given.label):
        raise InputError("--raters is for a wide table, --rater and --label for a long; give one")
    raters = [name for pattern in as_list(given.raters) for name in _called(pattern, table, origin)]
    roles = {
        role: _called(name, table, origin)[0]
        if (name := getattr(given, role))
        else next(
            (name for name in table if re.fullmatch(usual, name) and name not in raters), None
        )
        for role, usual in _USUAL_NAMES.items()
    }
    found = Columns(list(dict.fromkeys(raters)), **roles)
    if not raters and (given.rater or given.label or (found.rater and len(table) > 2)):
        if not (found.item and found.rater and found.label) or given.count:
            raise InputError(
                f"{origin}: a long table has an item, a rater and a label in each row; name "
                f"them with --item, --rater and --label, from: {', '.join(table)}"
            )
        return replace(found, count=None)
    wide = replace(found, rater=None, label=None)
    return wide if raters else replace(wide, raters=_likely_raters(wide, table, origin))


def text_column(table: Mapping[str, Sequence[str]]) -> str | None:
    return next(filter(_TEXT.fullmatch, table), None)


def _called(pattern: str, table: Mapping[str, Sequence[str]], origin: str) -> list[str]:
    key = pattern.strip().casefold()
    found = [name for name in table if name.casefold() == key]
    found = found or [name for name in table if fnmatchcase(name.casefold(), key)]
    if not found:
        raise InputError(f"{origin} has no column {pattern!r}; it has: {', '.join(table)}")
    return found


def _likely_raters(found: Columns, table: Mapping[str, Sequence[str]], origin: str) -> list[str]:
    """The numbered raters, or else every column, so long as each has labels that others use."""
    numbered = list(filter(_NUMBERED_RATER.fullmatch, table))
    if len(numbered) > 1:
        return numbered
    names = [
        n for n in table if n and n not in (found.item, found.count) and not _TEXT.fullmatch(n)
    ]
    labels = {n: [k for k in map(label_key, table[n]) if k not in MISSING] for n in names}
    users = Counter(key for keys in labels.values() for key in set(keys))
    for name, keys in labels.items() if len(names) > 1 else ():
        if 2 * sum(users[key] == 1 for key in keys) > len(keys):
            raise InputError(
                f"{origin}: the column {name!r} does not look like a rater's labels; "
                "name the raters' columns with --raters, or the items' with --item"
            )
    return names
