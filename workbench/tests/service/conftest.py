import json
import os
import shutil
from pathlib import Path

import pytest

from meeplug_workbench import _service


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    """The variables for a process in which `unruly` is installed."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(Path(__file__).with_name("unruly.py"), folder)
    (info := folder / "unruly-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: unruly\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[meeplug]\nunruly = unruly\n")
    return os.environ | {"PYTHONPATH": str(folder), "THINKING": str(folder / "thinking")}


@pytest.fixture
def call():
    """Call a method in this process, as `meeplug rpc` would."""
    store = _service.Store()
    return lambda method, **params: json.loads(_service.call(store, method, params))
