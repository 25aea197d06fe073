"""How large a document, a file and an archive may be."""

from whosays.core.document import LONGEST_TEXT
from whosays.core.errors import InputError

MEGABYTE = 10**6
LARGEST_FILE = 20_000 * MEGABYTE
LARGEST_HELD = 500 * MEGABYTE  # of a format whose library holds the whole file in memory
LARGEST_PAGE = 50 * MEGABYTE  # of one web page, feed item or message with its attachments
LONGEST_RECORD = 8 * LONGEST_TEXT  # an escaped character takes six
DEEPEST_ARCHIVE = 5
MOST_MEMBERS = 1_000_000
# Text packs to a third or a tenth. Only a file made to fill the disk packs far better.
_BEST_PACKING, _ALWAYS_UNPACKED = 200, 250 * MEGABYTE


class TooLarge(InputError):
    """Past a limit on size, so that reading on is of no use."""


def unpacked_limit(packed: int) -> int:
    return min(LARGEST_FILE, max(_ALWAYS_UNPACKED, _BEST_PACKING * packed))


def check_size(size: int, limit: int, origin: str, what: str = "a file") -> None:
    if size > limit:
        raise TooLarge(f"{origin}: {what} may have {limit // MEGABYTE:,} MB at most; split it")


def check_unpacked(size: int, limit: int, origin: str) -> None:
    if size > limit:
        raise TooLarge(
            f"{origin}: unpacks to more than {limit // MEGABYTE:,} MB, the limit for an archive "
            "of its size; unpack or split it yourself"
        )


def too_long(origin: str) -> InputError:
    return InputError(
        f"{origin}: a document may have {LONGEST_TEXT:,} characters at most; split it"
    )
