"""Child processes that read pickled tasks on standard input, and answer on standard output."""

from __future__ import annotations

import os
import subprocess
import sys
from io import BufferedReader, BufferedWriter


def start(module: str) -> subprocess.Popen[bytes]:
    """Run a module's `serve`, in a process group of its own: Ctrl-C is for us to handle."""
    flags = 0
    if sys.platform == "win32":  # which ignores `start_new_session`
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {module} import serve; serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
        creationflags=flags,
    )


def pipes() -> tuple[BufferedReader, BufferedWriter]:
    """In the child: the tasks and the answers, out of the reach of plugins."""
    tasks, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # whatever a plugin prints goes to standard error
    return tasks, answers
