"""Which language model is the second reader, and whether text may go to it."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from whosays.core.errors import InputError

KEY_VARIABLE = "WHOSAYS_JUDGE_KEY"
TIMEOUT = 120.0  # seconds
# Stricter than a URL parser, so that no two parsers could find different hosts in it.
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[\da-f:.]+\])(:\d+)?(/[\w./~%:@-]*)?", re.A | re.I)


def _is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if re.fullmatch(r"[\d.]+", parts.hostname or ""):
            ip_address(parts.hostname or "")
        return bool(_ADDRESS.fullmatch(url)) and parts.port != 0
    except ValueError:  # such as a port or an IP address out of range
        return False


@dataclass(frozen=True)
class SecondReader:
    """A model behind a server with the OpenAI chat interface.

    `url` is the server's base address, to which /v1 is added if it has no path. `limit` is how
    many passages of a question it reads, the most doubtful first. `send_text` lets text leave
    this machine. `timeout` is the seconds to wait for one reply.
    """

    url: str
    model: str
    limit: int | None = None
    send_text: bool = False
    timeout: float = TIMEOUT

    def __post_init__(self) -> None:
        if not _is_address(self.url):
            # It is not repeated, since it may hold a password.
            raise InputError(
                "the judge's address must look like http://localhost:11434/v1, with no user, "
                f"password or query; a key goes in {KEY_VARIABLE}"
            )
        if not self.model.strip() or not self.model.isprintable():
            raise InputError("name the judge's model, as its server knows it")
        if (self.limit is not None and self.limit < 1) or not 0 < self.timeout < 86_400:
            raise InputError("give the judge a limit of 1 or more, and a timeout of under a day")

    @property
    def base_url(self) -> str:
        url = self.url.rstrip("/")
        return url if urlsplit(url).path else f"{url}/v1"

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def is_loopback(self) -> bool:
        """By the address as written. No name is looked up, since its owner could repoint it."""
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def destination(self) -> str | None:
        """Where the text goes, if it leaves this machine."""
        if not self.is_loopback:
            return self.host + ("" if urlsplit(self.url).scheme == "https" else ", unencrypted")
        # A local Ollama passes these on to its maker's servers.
        is_relayed = self.model.strip().lower().endswith((":cloud", "-cloud"))
        return f"the cloud service behind {self.host}" if is_relayed else None

    @property
    def identity(self) -> str:
        """Its verdicts and its score are kept under this."""
        return f"{self.model} at {self.base_url}"
