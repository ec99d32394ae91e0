"""`write_atomically`: a file is whole, whoever else writes it and however a writer ends."""

import os
import stat
import subprocess
import sys

import pytest

from meeplug.files import write_atomically

KILLED = """
import os, sys
from meeplug.files import write_atomically
write_atomically(sys.argv[1], b"lost", before=lambda: os._exit(9))
"""


def test_the_next_write_clears_up_after_a_killed_one_and_deletes_nothing_else(tmp_path):
    file, hidden = tmp_path / "a[1].json", tmp_path / ".a[1].json.tmp"
    file.write_bytes(b"old")
    hidden.write_bytes(b"an editor's")
    assert subprocess.run([sys.executable, "-c", KILLED, file]).returncode == 9
    assert file.read_bytes() == b"old"
    write_atomically(file, b"new")
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {
        file: b"new",
        hidden: b"an editor's",
    }


def test_a_writer_looks_again_if_another_came_in_between(tmp_path):
    file, seen = tmp_path / "a", []
    file.write_bytes(b"first")

    def look():
        seen.append(file.read_bytes())
        if len(seen) == 1:
            write_atomically(file, b"second")

    write_atomically(file, b"third", before=look)
    assert (seen, file.read_bytes()) == ([b"first", b"second"], b"third")


def test_a_refusal_leaves_the_folder_as_it_was(tmp_path):
    with pytest.raises(ZeroDivisionError):
        write_atomically(tmp_path / "a", b"new", before=lambda: 1 / 0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
@pytest.mark.parametrize(("private", "mode"), [(False, 0o640), (True, 0o600)])
def test_permissions_and_links_are_kept(tmp_path, private, mode):
    file, link = tmp_path / "a", tmp_path / "link"
    file.touch()
    file.chmod(0o640)
    link.symlink_to(file)
    write_atomically(link, b"new", private=private)
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", mode)
