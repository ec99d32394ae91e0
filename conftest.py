import shutil
import signal

import pytest

# A shell ignores Ctrl-C for a background job, and the commands under test would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    for item in items:
        programs = [name for mark in item.iter_markers("needs") for name in mark.args]
        if item.path.is_relative_to(config.rootpath / "js"):
            programs.append("npm")
        if missing := [name for name in programs if not shutil.which(name)]:
            item.add_marker(pytest.mark.skip(f"it needs {' and '.join(missing)}"))
