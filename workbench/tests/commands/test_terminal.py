"""Two people at one real terminal, which may be closed under them."""

import os
import select
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from meeplug import saves

pytestmark = pytest.mark.skipif(not hasattr(os, "openpty"), reason="it needs a terminal")
CLEAR = "\033[2J"
TWO = "play old-world --seats khorne,nurgle,tzeentch --human khorne --human nurgle --bot random"
HANDOVER = "or type quit: "


class Terminal:
    def __init__(self, words, is_piped):
        self._screen, terminal = os.openpty()
        self.child = subprocess.Popen(
            [sys.executable, "-m", "meeplug_workbench", *words.split(), "--seed", "1"],
            stdin=terminal,
            stdout=subprocess.PIPE if is_piped else terminal,
            stderr=terminal,
            env=os.environ | {"TMPDIR": os.getcwd(), "TERM": "xterm", "PYTHONUNBUFFERED": "1"},
        )
        os.close(terminal)

    def until(self, *endings):
        """Read until one of these is shown."""
        shown, sources = "", [self._screen, *filter(None, [self.child.stdout])]
        while not any(ending in shown for ending in endings):
            ready, _, _ = select.select(sources, [], [], 60)
            assert ready, shown
            for source in ready:
                number = source if isinstance(source, int) else source.fileno()
                shown += os.read(number, 65536).decode(errors="replace")
        return shown

    def type(self, line, *endings):
        os.write(self._screen, f"{line}\n".encode())
        return self.until(*endings)

    def pass_to_nurgle(self):
        self.until(HANDOVER)
        self.type("", "khorne> ")
        return self.type("summon bloodsworn to kislev", HANDOVER)

    def close(self):
        if self._screen is not None:
            os.close(self._screen)
            self._screen = None


@pytest.fixture
def terminal():
    opened = []

    def start(words=TWO, is_piped=False):
        opened.append(Terminal(words, is_piped))
        return opened[-1]

    yield start
    for each in opened:
        each.child.kill()
        each.child.communicate()
        each.close()


@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_a_game_outlives_a_closed_terminal(terminal, name):
    at = terminal()
    at.pass_to_nurgle()
    at.close()
    at.child.send_signal(signal.Signals[name])
    at.child.wait(60)
    # It may have begun to save once more, on finding the terminal gone.
    kept = [file for file in Path().glob("meeplug-old-world-*.json") if file.stat().st_size]
    assert {saves.load(file).history[-1] for file in kept} == {"summon bloodsworn to kislev"}
    assert {file.stat().st_mode & 0o77 for file in kept} == {0}


def test_quitting_leaves_only_the_file_that_it_names(terminal):
    at = terminal()
    at.pass_to_nurgle()
    said = at.type("quit", "--save")
    at.child.wait(60)
    (kept,) = Path().glob("meeplug-old-world-*.json")
    assert kept.name in said


def test_ctrl_c_does_not_stop_the_last_save(terminal):
    plugin = """
        import os, signal, meeplug
        from meeplug_workbench.cli._autosave import Autosave
        manifest = meeplug.Manifest(id="impatient", title="Impatient", game="old-world")
        save_as = Autosave.save_as
        Autosave.save_as = lambda *args: (os.kill(os.getpid(), signal.SIGINT), save_as(*args))
    """
    Path("impatient.py").write_text(textwrap.dedent(plugin))
    at = terminal(f"{TWO} --with impatient.py")
    at.pass_to_nurgle()
    at.type("quit", "Go on with")
    (kept,) = Path().glob("meeplug-old-world-*.json")
    assert "summon bloodsworn to kislev" in kept.read_text()


def test_only_enter_shows_the_next_hand(terminal):
    at = terminal()
    at.pass_to_nurgle()
    assert "Your hand" not in at.type("undo", HANDOVER, "nurgle> ")
    assert "Your hand" in at.type("", "nurgle> ")


def test_up_does_not_recall_what_the_last_person_typed(terminal):
    at = terminal()
    at.pass_to_nurgle()
    at.type("", "nurgle> ")
    assert "kislev" not in at.type("\033[A", "Take back your last", "Refused")


def test_the_screen_is_cleared_when_the_output_goes_through_a_pipe(terminal):
    at = terminal(is_piped=True)
    shown = at.pass_to_nurgle()
    assert CLEAR in shown or at.until(CLEAR)


def test_an_undo_is_told_after_the_screen_is_cleared(terminal):
    at = terminal()
    at.pass_to_nurgle()
    at.type("", "nurgle> ")
    assert "Took back" in at.type("undo", HANDOVER).rpartition(CLEAR)[2]


def test_after_an_undo_the_next_person_is_told_what_was_done_instead(terminal):
    at = terminal()
    at.pass_to_nurgle()
    at.type("", "nurgle> ")
    at.type("undo", HANDOVER)
    at.type("", "khorne> ")
    assert "Norsca" in at.type("summon bloodsworn to norsca", HANDOVER).rpartition(CLEAR)[2]


def test_an_error_leaves_no_hand_on_the_screen(terminal):
    plugin = """
        import meeplug
        manifest = meeplug.Manifest(id="broken", title="Broken", game="old-world")
        @meeplug.hookimpl
        def figure_placed(event):
            raise ValueError("out of order")
    """
    Path("broken.py").write_text(textwrap.dedent(plugin))
    at = terminal(f"{TWO} --with broken.py")
    at.until(HANDOVER)
    at.type("", "khorne> ")
    assert CLEAR in at.type("summon bloodsworn to kislev", "out of order")
