"""Bytes to text."""

import math
import re

from charset_normalizer import from_bytes

from whosays.core.errors import InputError

# In order of trust. Left to rank them, the library reads some valid UTF-8 as Windows-1252.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19]")


def encoding_of(sample: bytes, origin: str) -> str:
    readings = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    text = "" if found is None else str(found)
    if found is None or len(_NOT_TEXT.findall(text)) > len(text) // 100:
        raise InputError(f"{origin}, line 1: this is not text; save it as UTF-8 text or JSON Lines")
    return "utf_8_sig" if found.encoding == "utf_8" else found.encoding
