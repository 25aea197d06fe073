"""Counts the CPU time inside the encoders, for the other speed benchmarks.

As a script it is the `whosays` command, and ends by writing those seconds to standard error.
"""

import sys
import time

import onnxruntime


def watch_encoders():
    """Gives a list that gains the seconds of each run from now on. The link heads do not count."""
    seconds, run = [], onnxruntime.InferenceSession.run

    def timed(session, outputs, inputs):
        start = time.thread_time()
        result = run(session, outputs, inputs)
        if "pairs" not in inputs:
            seconds.append(time.thread_time() - start)
        return result

    onnxruntime.InferenceSession.run = timed
    return seconds


def cpu_seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


if __name__ == "__main__":
    from whosays.cli.main import main

    inside = watch_encoders()
    try:
        main()
    finally:
        print(sum(inside), file=sys.stderr)
