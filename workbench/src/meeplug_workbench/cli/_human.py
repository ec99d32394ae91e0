"""Asking a person for one decision."""

import contextlib
import os
import sys
from collections.abc import Collection

import meeplug
from meeplug import Game

from .. import _interruptions
from .._folders import rules_text
from ._autosave import Autosave
from ._files import OutputError
from ._menu import show_actions
from ._output import printable, say
from ._screen import Screen
from ._transcript import Transcript

HELP = """\
  12            Take the action with that number
  ACTION        Take it by its text; if it is illegal, you are told why
  WORDS         List only the actions that hold those words
  look          Show the position and the actions again
  cards         Read the cards in play
  about NAME    Read any card, figure or other piece
  rules         Read how to play, with each expansion's rules
  undo          Take back your last decision, and the bots' since
  save FILE     Keep the game in a file from now on
  quit          Stop; so do Ctrl-C and Ctrl-D"""

OUT_OF_TURN = """\
  interrupt     List what you can do out of turn now; add an action to take it
  hold          List the moments for that; add some to be asked at each, or none"""

_LONGEST_LIST = 101  # a choice from 0 to 100; past that, the number itself is typed
_MISTAKES = (meeplug.QuestionError, meeplug.IllegalActionError, meeplug.SaveError, OutputError)
_QUIT = ("quit", "exit", "q")


class Human:
    def __init__(
        self,
        game: Game,
        transcript: Transcript,
        autosave: Autosave,
        humans: Collection[str],
        kept: int,
    ) -> None:
        """The first `kept` actions cannot be undone, as people elsewhere have seen them."""
        self._kept = kept
        assert game.decision is not None
        self._game, self._decision = game, game.decision
        self._transcript, self._autosave, self._humans = transcript, autosave, humans
        self._screen = Screen(game, game.decision.seat)
        self._amounts = _amounts(game.decision)

    def decide(self) -> bool:
        """Prompt until the game has changed. False if the person has left instead."""
        self._look()
        while (line := _read(f"{self._decision.seat}> ")) is not None:
            if line.lower() in _QUIT:
                break
            try:
                if self._obey(line):
                    return True
            except _MISTAKES as error:
                say(str(error), fg="red")
        return False

    def _obey(self, line: str) -> bool:
        game, actions = self._game, self._decision.actions
        numbered = {str(number): action for number, action in enumerate(actions, 1)}
        line = (self._amounts or numbered).get(line, line)
        refusals = game.why_not(line, viewer=self._decision.seat)
        if not refusals:
            game.apply(line)
            if self._decision.secret:
                self._transcript.hide_secrets()
            return True
        if line in _interruptions.open_windows(game, self._decision.seat):
            return self._interrupt(line)
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case ("help" | "h" | "?" | "", ""):
                say(f"{HELP}\n{OUT_OF_TURN}" if game.rules.moments else HELP)
            case ("interrupt", text) if self._decision.moment and not self._is_action(line):
                return self._obey(text or "look")  # this very decision is one
            case ("interrupt", text) if game.rules.moments:
                return self._interrupt(line if self._is_action(line) else text)
            case ("hold", moments) if game.rules.moments:
                self._hold(moments.replace(",", " ").split())
            case ("look", ""):
                self._look()
            case ("cards", ""):
                self._screen.show_cards_in_play()
            case ("rules", ""):
                for plugin in game.rules.plugins:
                    say("\n\n".join(["", *rules_text(game.rules, plugin)]).replace("# ", ""))
            case ("about", name) if name:
                self._screen.show_entry(name)
            case ("undo", ""):
                self._undo()
                return True
            case ("save", path) if path or self._autosave.path:
                path = os.path.expanduser(path.strip("'\""))
                self._autosave.save_as(path or self._autosave.path or "")
                say(f"Saved in {self._autosave.path}.")
            case ("about" | "save", ""):
                say(f"It takes a name after it:\n{HELP}")
            case ("undo" | "quit", _) if not self._is_action(line):
                say(f"Type {word.lower()} alone, with nothing after it.", fg="red")
            case (number, "") if number.lstrip("-").isdecimal():
                usual = f"The actions are numbered from 1 to {len(actions)}."
                say(self._range() if self._amounts else usual, fg="red")
            case _:
                self._narrow_or_refuse(line, refusals)
        return False

    def _look(self) -> None:
        self._screen.show()
        who, prompt = self._game.rules.title(self._decision.seat), self._game.prompt
        say(f"\n{who}: {prompt.text if prompt else ''}", bold=True)
        if self._amounts:
            say(self._range(), dim=True)
            return
        show_actions(self._game, self._decision.actions)
        say("Type a number, an action, words to narrow the list, or help.", dim=True)
        if windows := _interruptions.open_windows(self._game, self._decision.seat):
            say(f"First, you could interrupt: {', '.join(windows)}", dim=True)

    def _interrupt(self, text: str) -> bool:
        game, seat = self._game, self._decision.seat
        if not text:
            say("\n".join(_interruptions.open_windows(game, seat)) or "You cannot interrupt now.")
            return False
        since = _interruptions.last_action(game)
        self._transcript.rewind(_interruptions.interrupt(game, seat, text, since))
        return True

    def _hold(self, moments: list[str]) -> None:
        game, seat = self._game, self._decision.seat
        if moments:
            _interruptions.hold(game, seat, [] if moments == ["none"] else moments)
        for moment, words in game.rules.moments.items():
            is_held = moment in _interruptions.held(game, seat)
            say(f"{moment}: you are {'' if is_held else 'not '}asked {words}.")

    def _range(self) -> str:
        numbers = list(map(int, self._amounts))
        whole = numbers == list(range(numbers[0], numbers[-1] + 1))
        which = f"from {numbers[0]} to {numbers[-1]}" if whole else f"of {', '.join(self._amounts)}"
        return f"Type a number {which}, or help."

    def _narrow_or_refuse(self, line: str, refusals: list[meeplug.Refusal]) -> None:
        words = [meeplug.slug(word) for word in line.split()]
        matching = [a for a in self._decision.actions if all(w in meeplug.slug(a) for w in words)]
        if matching and not self._is_action(line):
            say("The actions with those words:")
            show_actions(self._game, matching)
            return
        for refusal in refusals:
            plugin = f" [{refusal.plugin}]" if refusal.plugin else ""
            say(f"Refused. {refusal}{plugin}", fg="red")

    def _is_action(self, line: str) -> bool:
        with contextlib.suppress(meeplug.IllegalActionError):
            return bool(self._game.parse(line))
        return False

    def _undo(self) -> None:
        history, first = self._game.history, self._game.earliest
        past = _interruptions.past_decisions(self._game, max(first, self._kept))
        if not (own := [each for each in past if each[1].seat in self._humans]):
            since = " since the rules changed" if first else ""
            raise meeplug.QuestionError(f"There is no decision of yours to take back{since}.")
        last, decision, _ = own[-1]
        self._game.undo(len(history) - last)
        what = "a secret choice" if decision.secret else history[last]
        if decision.seat != self._decision.seat and has_secrets(self._game, decision.seat):
            what = f"{self._game.rules.title(decision.seat)}'s last decision"
        say(notice := f"Took back: {what}")
        self._transcript.rewind(self._game, notice)


def has_secrets(game: Game, seat: str) -> bool:
    """Tell whether a seat is shown cards or pieces that a spectator is not."""
    own, public = game.view(seat), game.view()
    return any(own.get(key) != public.get(key) for key in ("seats", "hidden", "face_down"))


def takes_over(game: Game, seat: str) -> bool:
    """At a terminal, a hand is shown only once its owner is there. False if the people leave."""
    if not (has_secrets(game, seat) and sys.stdin and sys.stdin.isatty()):
        return True
    prompt = f"\n{game.rules.title(seat)} is next. Press Enter to see that hand, or type quit: "
    # Anything else may have been typed by the last person, for their own prompt.
    while (line := _read(prompt)) and line.lower() not in _QUIT:
        pass
    return line == ""


def _amounts(decision: meeplug.Decision) -> dict[str, meeplug.Action]:
    """A bid is typed as it is, since its place in a list would be another number."""
    amounts = {action.removeprefix("choose number "): action for action in decision.actions}
    is_bid = decision.secret or len(amounts) > _LONGEST_LIST
    return amounts if is_bid and all(map(str.isdecimal, amounts)) else {}


def _read(prompt: str) -> str | None:
    if sys.stdin is None:
        return None
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - gives `input` line editing and history
    try:
        line = printable(input(prompt)).strip().lstrip("\ufeff")
    except UnicodeDecodeError:
        return "help"
    except EOFError, OSError:
        say()
        return None
    if not at_terminal:
        say(line)
    return line
