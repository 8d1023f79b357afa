"""Runs Synapse until standard input closes, which the kernel sees to however the tests end.

A number on standard input sets its clock that many seconds ahead. The file `ahead` confirms it.
"""

import os
import runpy
import threading
import time
from pathlib import Path

real_time = time.time
ahead = 0


def shifted_time() -> float:
    return real_time() + ahead


def follow_input() -> None:
    global ahead
    while seconds := os.read(0, 64):
        ahead = int(seconds)
        Path("ahead").write_bytes(seconds)
    os._exit(0)


if __name__ == "__main__":
    time.time = shifted_time
    threading.Thread(target=follow_input, daemon=True).start()
    runpy.run_module("synapse.app.homeserver", run_name="__main__")
