import os
import subprocess
import sys

import pytest

TEXT = "Ana Ruiz condemned the plan."
ON_A_WORKER = f"""
from whosays.core.document import Document
from whosays.corpus.cluster import tasks, worker
task = tasks.AnalysisTask()
wanted = worker.Wanted.like(task, task.open_model(None), None)
print(worker.work(wanted, task, worker.Batch([Document("d", {TEXT!r})])))
"""


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "whosays", "analyze", "-"],
        ["-c", f"import whosays; print(whosays.analyze({TEXT!r}).frames)"],
        ["-c", ON_A_WORKER],
    ],
    ids=["command", "library", "worker"],
)
def test_no_device_id_or_event_is_left_in_a_new_home(tmp_path, arguments):
    """This process has the switches set already, so the child gets next to none of its variables."""
    env = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    env |= {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, *arguments], input=TEXT, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0 and done.stdout, done.stderr
    assert list(tmp_path.rglob("*")) == []
