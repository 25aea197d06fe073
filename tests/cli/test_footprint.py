import os
import subprocess
import sys

import pytest
from serving import MANY_CORES, limit_addresses

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
BUSY_THREADS = """
import sys, threading, psutil
from whosays.cli.main import main
sys.argv[1:] = ["--version"]
try:
    main()
except SystemExit:
    assert "numpy" not in sys.modules, "it was loaded before its threads were limited"
together = threading.Barrier(33)
def work():
    held = bytes(10_000)
    together.wait()
for _ in range(32):
    threading.Thread(target=work).start()
together.wait()
print(psutil.Process().memory_info().vms)
"""


def limited(*arguments, **options):
    env, command = os.environ | MANY_CORES, [sys.executable, *arguments]
    return subprocess.check_output(command, env=env, preexec_fn=limit_addresses, **options)


def test_a_report_is_drawn_under_a_limit_on_addresses(sample, tmp_path):
    """The app runs under the same limit in all its tests."""
    question = "Was the election in Marovia fair?"
    limited("-m", "whosays", "ask", question, "--html", "report.html", cwd=tmp_path)
    assert 'class="chart"' in (tmp_path / "report.html").read_text("utf-8")


def test_threads_do_not_reserve_an_arena_each():
    assert int(limited("-c", BUSY_THREADS).split()[-1]) < 32 * 64e6 / 2
