"""Ctrl-C ends a command promptly, and with one line."""

import os
import signal
import sys
import threading

INTERRUPTED, STATUS = "interrupted; what was finished is kept", 130
_GRACE = 3  # seconds to clean up
pressed = threading.Event()


def watch() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # not if it is ignored
        signal.signal(signal.SIGINT, _interrupt)


def _interrupt(*_: object) -> None:
    if pressed.is_set():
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
    os.write(2, f"{cursor}\nwhosays: {INTERRUPTED}\n".encode())
    os._exit(STATUS)
