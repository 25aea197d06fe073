"""Asks the second reader's server for verdicts. Importing this takes a while, so do it late."""

import os
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from multiprocessing.pool import ThreadPool
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import httpx2
import openai

from whosays.answers.second_reader.prompt import Prompt, Verdict
from whosays.answers.second_reader.reader import KEY_VARIABLE, SecondReader
from whosays.core.errors import InputError

Item = TypeVar("Item")
Result = TypeVar("Result")

AT_A_TIME = 4  # requests
RETRIES = 2  # by the library: of a timeout, a lost connection, 408, 409, 429 or 5xx
GIVING_UP = 4  # passages in a row on which the server failed, after those retries
TOKEN_BUDGETS = (2048, 4096, 8192)  # one for each try at a usable reply; a model may think first
# The library would add the system, the processor, and whatever OPENAI_* variables name.
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length"}
_LONGEST_ERROR = 200  # characters of a server's message


class NoVerdict(NamedTuple):
    reason: str
    is_servers_fault: bool = False  # and not the model's


class ChatClient:
    def __init__(self, reader: SecondReader, usage: Counter[str]) -> None:
        """`usage` is where the tokens are added up."""
        self.reader, self.usage = reader, usage
        self.served: set[str] = set()  # what the server calls the models that replied
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} has characters that no key has; set it again")
        self._optional: dict[str, Any] = {"temperature": 0, "store": False}
        self._faults: list[NoVerdict] = []  # in a row
        self._lock = Lock()
        transport = httpx2.Client(
            follow_redirects=False,
            trust_env=not reader.is_loopback,  # or a proxy variable would carry the text away
            event_hooks={"request": [self._set_headers]},
        )
        self._api = openai.OpenAI(
            base_url=reader.base_url,
            api_key="unused",
            timeout=reader.timeout,
            max_retries=RETRIES,
            http_client=transport,
        )

    def close(self) -> None:
        self._api.close()

    def each(
        self, work: Callable[[Item], Result], items: Sequence[Item]
    ) -> Generator[Result, None, None]:
        """Yields results as they come. Unlike an executor's threads, these never delay Ctrl-C."""
        with ThreadPool(AT_A_TIME) as pool:
            yield from pool.imap_unordered(work, items)

    def verdict(self, prompt: Prompt) -> Verdict | NoVerdict:
        if len(self._faults) >= GIVING_UP:
            return self._faults[-1]
        for budget in TOKEN_BUDGETS:
            try:
                found = self._read(prompt, self._completion(prompt, budget))
            except openai.APIError as error:
                fault = NoVerdict(self._explained(error), True)
                self._faults.append(fault)
                return fault
            if isinstance(found, Verdict):
                break
        with self._lock:
            if len(self._faults) < GIVING_UP:
                self._faults.clear()
        return found

    def _completion(self, prompt: Prompt, budget: int) -> httpx2.Response:
        optional = self._optional
        body = {
            "model": self.reader.model,
            "messages": prompt.messages(),
            "response_format": prompt.response_format(),
            "max_completion_tokens": budget,
        }
        try:
            return self._api.post("chat/completions", body=body | optional, cast_to=httpx2.Response)
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            # OpenAI's reasoning models refuse a temperature, and other hosts do not know `store`.
            accepted = {name: own for name, own in optional.items() if name not in error.message}
            if accepted == optional:
                raise
            self._optional = accepted
            return self._completion(prompt, budget)

    def _read(self, prompt: Prompt, response: httpx2.Response) -> Verdict | NoVerdict:
        try:
            body = response.json()
            usage, choice = body.get("usage") or {}, body["choices"][0]
            used = {n: int(usage.get(n) or 0) for n in ("prompt_tokens", "completion_tokens")}
            with self._lock:
                self.usage.update(used)
                self.served.add(self._printable(str(body.get("model"))))
            if choice["message"].get("refusal") or choice.get("finish_reason") == "content_filter":
                return NoVerdict("the judge refused")
            if choice.get("finish_reason") == "length":
                return NoVerdict("the judge's reply was cut off")
            found = prompt.verdict_in(choice["message"]["content"])
        except (ValueError, LookupError, TypeError, AttributeError):
            found = None
        return found or NoVerdict("the judge's reply was malformed")

    def _set_headers(self, request: httpx2.Request) -> None:
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        request.headers["User-Agent"] = "whosays"
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"

    def _explained(self, error: openai.APIError) -> str:
        if isinstance(error, openai.APITimeoutError):
            return f"no reply came in {self.reader.timeout:g} seconds"
        if not isinstance(error, openai.APIStatusError):
            return f"the connection to {self.reader.base_url} failed"
        if error.response.is_redirect:
            return "the server redirects, and redirects are not followed"
        if error.status_code in (401, 403):  # its message may quote a part of the key
            return f"the server wants another key in {KEY_VARIABLE}"
        said = error.body.get("message") if isinstance(error.body, dict) else None
        detail = f", “{self._printable(str(said))}”" if said else ""
        # Only a mistake in the request is explained: the user can mend that.
        return f"the server gave status {error.status_code}{detail * (error.status_code < 429)}"

    def _printable(self, text: str) -> str:
        hidden = text.replace(self._key, "…") if self._key else text
        return "".join(filter(str.isprintable, " ".join(hidden.split())))[:_LONGEST_ERROR]
