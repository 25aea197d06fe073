"""Ctrl-C, `kill` and closing the terminal each end a command promptly, and with one line."""

import os
import signal
import sys
import threading
from contextlib import suppress

INTERRUPTED, STATUS = "interrupted; what was finished is kept", 130
_ENDING = ("SIGINT", "SIGTERM", "SIGHUP")  # by name, as Windows lacks the last
_GRACE = 3  # seconds to clean up
pressed = threading.Event()


def watch() -> None:
    for number in signal.Signals:
        # One that is ignored, as under nohup, stays so.
        if number.name in _ENDING and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, _interrupt)


def _interrupt(number: int, _: object) -> None:
    if pressed.is_set():
        if signal.Signals(number).name == "SIGHUP":
            return  # a terminal that closes sends it, and so does its shell
        _leave()
    pressed.set()
    timer = threading.Timer(_GRACE, _leave_if_held_up)
    timer.daemon = True
    timer.start()
    raise KeyboardInterrupt


def _leave_if_held_up() -> None:
    """A thread in the middle of a long text cannot be stopped, and Python would wait for it."""
    if any(not t.daemon and t is not threading.main_thread() for t in threading.enumerate()):
        _leave()


def _leave() -> None:
    """Safe at any moment, as a collection changes only by transactions."""
    cursor = "\x1b[?25h" if sys.stderr.isatty() else ""  # a progress bar hides it
    with suppress(OSError):  # the terminal may be gone
        os.write(2, f"{cursor}\nwhosays: {INTERRUPTED}\n".encode())
    os._exit(STATUS)
