"""Checks that two Ctrl-Cs in quick succession are one request. The arguments start the command."""

import signal
import subprocess
import sys
import time

BOARD = "YKULM/BPREN/JICHD/WTGVA/QSFOX"

# A batch's first result shows that the handlers are in place, and its next line keeps it waiting.
command = [*sys.argv[1:], "loopover", "solve", "--batch", "--effort", "1"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
    print(BOARD, file=child.stdin, flush=True)
    assert "count" in child.stdout.readline()
    for _ in range(2):
        child.send_signal(signal.SIGINT)
        time.sleep(0.1)
    child.communicate(BOARD)
assert child.returncode == 2, child.returncode
