"""Every check, on one selection."""

import contextlib
import os
import shlex
import subprocess
from collections.abc import Iterator, Mapping

import attrs

from meeplug import MeeplugError, PackError, PluginError, Random, Rules, SelectionError, load
from meeplug._internal import (
    FAILURES,
    MASK,
    EndlessError,
    MisspeltError,
    OutsideStateError,
    UnsavableError,
    opened,
    seating,
)
from meeplug.hooks import bots

from ..checks import WrongAnswerError
from ..packs import catalogue
from ..scenarios import Table
from ..scenarios._paths import paths_of
from . import _global_state, _leaks, _replays, _subprocess_replay
from ._annotations import wrong_annotations
from ._clashes import Clashes
from ._idle import idle_rules
from ._loops import try_triggers_together
from ._names import absent_plugins, misspellings
from ._playing import Declared, Record, names_used, play, watchdog
from ._report import FaultError, Finding
from ._sources import silent_hooks

EXAMINED = 5  # one game in this many gets the slow checks
GAMES_PER_PAIR = 2  # when there are too many expansions to try every set
# The check that each class of error belongs to.
_CHECKS = {
    EndlessError: "termination",
    UnsavableError: "save",
    MisspeltError: "misspelt",
    OutsideStateError: "outside-state",
    WrongAnswerError: "answer",
}


@attrs.frozen
class Plan:
    """What `verify` was asked to play."""

    options: dict[str, object]
    seats: tuple[str, ...] | None
    players: int | None
    seed: int
    games: int
    thorough: bool

    def unseated(self) -> Plan:
        return attrs.evolve(self, seats=None, players=None)

    def fitted_to(self, rules: Rules) -> Plan:
        """A smaller selection may lack the seats that were asked for."""
        try:
            seating.seated(rules, self.seats, self.players, self.seed)
        except SelectionError:
            return self.unseated()
        return self

    def command(
        self, game: str, names: tuple[str, ...], options: Mapping[str, object], seed: int | None
    ) -> str:
        words = ["meeplug", "verify", game]
        words += [word for name in names for word in ("--with", name)]
        words += [word for key, value in options.items() for word in ("--option", f"{key}={value}")]
        if self.seats:
            words += ["--seats", ",".join(self.seats)]
        elif self.players:
            words += ["--players", str(self.players)]
        seed, games = (self.seed, self.games) if seed is None else (seed, 1)
        words += ["--seed", str(seed), "--games", str(games)]
        if self.thorough:
            words.append("--thorough")
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


class SelectionCheck:
    """Plays games until one shows an error. If it `is_brief`, only what two plugins can cause."""

    def __init__(self, rules: Rules, plan: Plan, is_brief: bool) -> None:
        self.rules, self.plan, self._is_brief = rules, plan.fitted_to(rules), is_brief
        self.findings: list[Finding] = []
        if not is_brief:
            self.findings += [*silent_hooks(rules), *idle_rules(rules), *absent_plugins(rules)]
            self.findings += [*wrong_annotations(rules), *_with_other_options(rules)]
        self.asked = {"any_event", "map_replaced"}
        self.records: list[Record] = []
        self._at_first = _global_state.kept(rules)
        self.failed = False

    def run(self) -> None:
        rules, plan = self.rules, self.plan
        with self._checking("crash", None):
            self._clashes, self._declared = Clashes(rules), Declared(rules)
        for number in range(min(plan.games, GAMES_PER_PAIR) if self._is_brief else plan.games):
            if self.failed:
                break
            its_seed = (plan.seed + number) & MASK
            count = plan.players if plan.seats or plan.players else self._players(its_seed)
            is_examined = plan.thorough or not (number % EXAMINED or self._is_brief)
            record = Record(rules, its_seed, plan.seats, count, is_examined)
            self.records.append(record)
            with self._checking("crash", its_seed):
                game = play(record, self._declared)
                if not number % EXAMINED:
                    with watchdog():
                        try_triggers_together(game)
            if record.examined and not self.failed:
                self._examine(record)
            elif self._is_brief and not number and not self.failed:
                self._check_clashes(record)
            self.asked |= record.asked
            record.snapshots.clear()
        if self._is_brief:
            return
        self._check_names()
        if not self.failed:
            self._finish()

    def _check_names(self) -> None:
        """After a failure too, since a misspelt name may be its cause."""
        used = {key: plugin for record in self.records for key, plugin in record.names.items()}
        found: list[Finding] = []
        with self._checking("crash", None):
            found += misspellings(self.rules, used)
        errors = [each for each in dict.fromkeys(found) if each.severity == "error"]
        self.findings[:0] = errors
        self.failed |= bool(errors)
        self.findings += [each for each in dict.fromkeys(found) if each not in errors]

    def _players(self, seed: int) -> int | None:
        """A full table on even seeds, so that each expansion's seat plays."""
        return Random.derived("players", seed).choice(self.rules.players) if seed % 2 else None

    def _examine(self, record: Record) -> None:
        for check, replay in (
            ("determinism", self._play_again),
            ("copy", _replays.check_copies),
            ("crash", _replays.check_hooks_change_nothing),
        ):
            with self._checking(check, record.seed):
                replay(record)
            if self.failed:
                return
        with self._checking("crash", record.seed):
            self._probe(record)
        self._check_clashes(record)

    def _check_clashes(self, record: Record) -> None:
        with self._checking("tracing", record.seed):
            _replays.check_tracing(record, self._clashes)
        for clash in self._clashes.found.values():
            self._add(clash, record.seed)

    def _play_again(self, record: Record) -> None:
        """A cache is full after the first playing. Whatever changes in the second is state."""
        before = _global_state.kept(self.rules)
        again = _replays.replayed(record, record.new_game(), "determinism", "the same game again")
        try:
            for game in again:
                if game.decision is None or game.decisions % 50 == 1:
                    self._check_kept(before)
        except FaultError:
            self._check_kept(before)
            self._check_kept(self._at_first)
            raise

    def _check_kept(self, before: dict[_global_state.Place, object]) -> None:
        for plugin, name in _global_state.changed(before, _global_state.kept(self.rules)):
            raise FaultError(
                "outside-state",
                f"'{plugin}' keeps state in `{name}`, which all games share and none saves; "
                "move it into the class that its manifest names as `state`",
                plugin,
            )

    def _probe(self, record: Record) -> None:
        secrets = _leaks.Secrets(record)
        start = record.new_game(strict=True)
        games = _replays.replayed(record, start, "purity", "a game that has been viewed and saved")
        for game in _replays.sampled(record, map(secrets.follow, games), self.plan.thorough):
            _replays.check_reading_changes_nothing(record, game, self._declared)
            _leaks.check_redeals(record, game)
            with self._checking("save", record.seed):
                _replays.check_save(record, game)
            if self.failed:
                return
        start.log()
        _leaks.check_remarks(record, start)
        cards = [card.id for there in start.cards_by_area.values() for card in there]
        for piece in (*cards, *(figure.id for figure in start.figures())):
            start.gauges(piece)
        self.asked.update(("event_remarks", "step_remarks", "piece_gauges"))
        record.names |= names_used(start)
        self._clashes.read_log(start)
        for doubt in secrets.doubts[:1]:
            self._add(doubt, record.seed)

    def _finish(self) -> None:
        first = self.records[0]
        with self._checking("crash", first.seed):
            catalogue(self.rules)
            bots(self.rules)
            table = Table(self.rules, first.new_game(start=False).seats, seed=first.seed)
            paths_of(table.game)
            self.asked.update(table.game._dispatcher.active)
        for plugin, name in _global_state.changed(self._at_first, _global_state.kept(self.rules)):
            problem = f"'{plugin}' fills `{name}` as games are played, and all games share it"
            advice = "use its manifest's `state`, or functools.cache if it is a cache"
            self._add(Finding("outside-state", f"{problem}; {advice}", plugin, "warning"), None)
        for finding in _subprocess_replay.findings(self.records):
            self._add(finding, finding.seed)

    def _add(self, finding: Finding, seed: int | None) -> None:
        self.failed |= finding.severity == "error"
        self.findings.append(attrs.evolve(finding, seed=seed))

    @contextlib.contextmanager
    def _checking(self, check: str, seed: int | None) -> Iterator[None]:
        try:
            yield
        except FaultError as fault:
            self._add(fault.finding, seed)
        except FAILURES as error:
            self._add(raised(error, check), seed)


def _with_other_options(rules: Rules) -> Iterator[Finding]:
    """Load the rules with each option that a data file waits for, as that changes the content."""
    headers = [opened(pack).header for _, pack in rules._selection.data]
    for name, value in dict.fromkeys(pair for each in headers for pair in each.when.items()):
        try:
            load(rules, options={name: value})
        except PackError as error:
            first, *_ = str(error).splitlines()
            selection = " + ".join([*rules.plugins, *rules.packs])
            problem = f"{selection} cannot take --option {name}={value}"
            advice = f"give that data a file of its own, with pack.unless.PLUGIN.{name}"
            yield Finding("options", f"{problem}: {first}; {advice}", severity="warning")
        except MeeplugError:
            continue  # a manifest says so, or the option's plugin is not enabled


def raised(error: BaseException, check: str) -> Finding:
    """An exception as a finding."""
    if not isinstance(error, PluginError):
        kind = "" if isinstance(error, MeeplugError) else f"{type(error).__name__}: "
        return Finding(check, f"{kind}{error}", error=error)
    is_timeout = isinstance(error.__cause__, TimeoutError)
    check = "termination" if is_timeout else _CHECKS.get(type(error), check)
    message = f"'{error.plugin}' failed{error.place}: {error.problem}"
    return Finding(check, message, error.plugin, error=error)
