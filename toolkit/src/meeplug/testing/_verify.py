"""`verify`: which selections are tried, and how a failure is narrowed to the fewest expansions."""

import contextlib
import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import attrs
from attrs import frozen

from meeplug import (
    Manifest,
    Pack,
    PackError,
    PluginError,
    SelectionError,
    installed,
    load,
    manifest_for,
)
from meeplug._internal import FAILURES, discovery, quoted, resolved, selection

from ._combinations import Combinations, Ids, Verdict, are_compatible
from ._playing import watchdog
from ._report import Finding, Report, counted
from ._sources import answered_hooks, is_asked
from ._trial import Plan, SelectionCheck, raised

GAMES = 10
GAMES_PER_COMBINATION = 5
MAX_GAMES = 100_000
_GRAVITY = ("error", "warning", "note")


def verify(
    game: Any,
    expansions: Iterable[Any] = (),
    options: Mapping[str, object] | None = None,
    *,
    seats: Iterable[str] | None = None,
    players: int | None = None,
    seed: int = 0,
    games: int | None = None,
    combinations: bool = False,
    thorough: bool = False,
    progress: Callable[[Ids, bool], None] | None = None,
) -> Report:
    """Check a selection, given as to `load`, through random games on the seeds from `seed` up.

    `combinations` adds each compatible subset of the game's other installed expansions. `thorough`
    makes the slow checks at every decision of every game. `progress` is told each selection's ids
    and whether it passed. A selection that cannot be played raises, as in `load`.
    """
    if games is None:
        games = GAMES_PER_COMBINATION if combinations else GAMES
    if type(games) is not int or not 1 <= games <= MAX_GAMES:
        raise SelectionError(f"verify plays from 1 to {MAX_GAMES:,} games, not {quoted(games)}")
    given = [expansions] if isinstance(expansions, (str, os.PathLike)) else list(expansions)
    named = tuple(seats.split(",") if isinstance(seats, str) else seats) if seats else None
    plan = Plan(dict(options or {}), named, players, seed, games, thorough)
    try:
        run = _Run(_part(game, ""), given, plan)
    except PluginError as error:
        finding = attrs.evolve(raised(error, "load"), game=_typed(game))
        names = tuple(_typed(item) for item in given if not _imports(item))
        command = plan.unseated().command(_typed(game), names, {}, None)
        return Report((attrs.evolve(finding, expansions=names, command=command),), (), 0, 0)
    return run.report(combinations, progress or (lambda ids, passed: None))


@frozen
class _Item:
    """A plugin or pack: what to `load`, and what to type for it."""

    manifest: Manifest
    item: Any
    typed: str


def _part(item: Any, game: str) -> _Item:
    found = resolved(item, "expansion" if game else "game")
    manifest = manifest_for(found, game)
    return _Item(manifest, found if isinstance(found, Pack) else item, _typed(item))


def _typed(item: Any) -> str:
    if isinstance(item, (str, os.PathLike)):
        return str(item)
    if isinstance(item, Pack):
        return item.name
    name = getattr(getattr(item, "manifest", None), "id", "")
    file = getattr(item, "__file__", None)
    if file and name not in discovery.installed_ids():
        return str(file).removesuffix(f"{os.sep}__init__.py")
    return name


def _imports(item: Any) -> bool:
    try:
        resolved(item, "expansion")
    except PluginError:
        return False
    return True


class _Run:
    def __init__(self, base: _Item, given: list[Any], plan: Plan) -> None:
        self._base, self._plan = base, plan
        parts = [_part(item, base.manifest.id or "game") for item in given]
        self._parts = {part.manifest.id: part for part in parts}
        self._given = tuple(sorted(self._parts))
        self._items = [part.item for part in parts]
        self._outcome = functools.cache(self._tried)  # narrowing comes back to the same sets

    def report(self, combinations: bool, progress: Callable[[Ids, bool], None]) -> Report:
        game = self._base.manifest.id
        doubts, tried, beside = [], [self._given], None
        if combinations:
            beside = Combinations(self._base.manifest, [p.manifest for p in self._parts.values()])
            others = {name: _Item(each, name, name) for name, each in beside.manifests.items()}
            self._parts, tried, doubts = others | self._parts, beside.sets, _broken_plugins(game)
        self._refuse_bad_input(tried if combinations else [])
        found: list[Finding] = []
        verdicts: dict[Ids, Verdict] = {}
        trials = []
        for ids in tried:
            is_brief = beside is not None and beside.is_mere_pair(ids) and not self._plan.thorough
            findings, trial = self._outcome(ids, is_brief)
            for finding in findings:
                if not any(_explains(other, finding, ids) for other in found):
                    found.append(self._narrowed(finding, ids, is_brief))
            passed = all(finding.severity != "error" for finding in findings)
            verdicts[ids] = "ok" if passed else "fails"
            trials += [trial] if trial else []
            progress((game, *ids), passed)
        notes = list(filter(None, map(_for_players, found)))
        records = [record for trial in trials for record in trial.records]
        findings = [*found, *doubts]
        if len(trials) == len(tried) and not any(trial.failed for trial in trials):
            findings += self._never_called(trials)
        return Report(
            tuple(sorted(findings, key=lambda finding: _GRAVITY.index(finding.severity))),
            tuple((game, *ids) for ids in tried),
            len(records),
            sum(len(record.actions) for record in records),
            (beside.matrix(verdicts, notes),) if beside else (),
        )

    def _manifests(self, ids: Ids) -> list[Manifest]:
        return [self._base.manifest, *(self._parts[name].manifest for name in ids)]

    def _refuse_bad_input(self, subsets: list[Ids]) -> None:
        """What the user typed must make sense for the selection, or for one of the combinations."""
        plan, refusal = self._plan, None
        for items in [[self._parts[name].item for name in ids] for ids in subsets] or [self._items]:
            try:
                rules = load(self._base.item, items, self._named_options())
                with watchdog():
                    rules.new_game(plan.seats, players=plan.players, seed=plan.seed, start=False)
            except SelectionError as error:
                refusal = refusal or error
                continue
            except PackError:
                if any(isinstance(item, Pack) for item in items):
                    raise
            except PluginError, SystemExit:
                pass  # a fault, which the trial reports
            return
        assert refusal is not None
        raise refusal

    def _named_options(self) -> dict[str, object]:
        given = [self._parts[name].manifest for name in self._given]
        return selection.with_owners(self._plan.options, given)

    def _options(self, ids: Ids) -> dict[str, object]:
        """Return the options that some set has, under the ids that they go by in it."""
        options = {}
        for name, value in self._named_options().items():
            with contextlib.suppress(SelectionError):
                options[selection.option_named(name, self._manifests(ids)).id] = value
        return options

    def _tried(self, ids: Ids, is_brief: bool) -> tuple[list[Finding], SelectionCheck | None]:
        """Return a set's findings, and its check if it loads."""
        try:
            items = [self._parts[name].item for name in ids]
            rules = load(self._base.item, items, self._options(ids))
        except FAILURES as error:
            is_clash = any(each.code == "clash" for each in getattr(error, "problems", ()))
            return [raised(error, "clash" if is_clash else "load")], None
        trial = SelectionCheck(rules, self._plan, is_brief)
        trial.run()
        return trial.findings, trial

    def _narrowed(self, finding: Finding, ids: Ids, is_brief: bool = False) -> Finding:
        """The finding as it shows with the fewest expansions: none of them can be left out."""
        suspects = ids if finding.severity == "error" else ()
        for name in sorted(suspects, key=lambda name: name in finding.plugin.split()):
            fewer = tuple(other for other in ids if other != name)
            if name == finding.plugin or not are_compatible(self._manifests(fewer)):
                continue
            findings, _ = self._outcome(fewer, is_brief)
            if again := [each for each in findings if _alike(each, finding)]:
                exact = [f for f in again if f.message == finding.message]
                return self._narrowed((exact or again)[0], fewer, is_brief)
        if finding.severity == "error" and not finding.plugin and len(ids) == 1:
            finding = attrs.evolve(finding, plugin=ids[0])  # the game passes without it
        _, trial = self._outcome(ids, is_brief)
        plan = trial.plan if trial else self._plan.unseated()
        names = tuple(self._parts[name].typed for name in ids)
        command = plan.command(self._base.typed, names, self._options(ids), finding.seed)
        return attrs.evolve(finding, game=self._base.manifest.id, expansions=ids, command=command)

    def _never_called(self, trials: list[SelectionCheck]) -> Iterator[Finding]:
        """For the expansions; for the game itself only if it is tried without any."""
        game = self._base.manifest.id
        answered = dict.fromkeys(pair for trial in trials for pair in answered_hooks(trial.rules))
        for plugin, hook in answered:
            its = [trial for trial in trials if plugin in trial.rules.plugins]
            if (plugin == game and self._parts) or any(hook in trial.asked for trial in its):
                continue
            games = counted(sum(len(trial.records) for trial in its), "game")
            problem = f"'{plugin}' answers {hook}, which was never called in {games}"
            if any(is_asked(trial.rules, hook) for trial in its):
                finding = Finding("never-called", f"{problem}; it is rare", plugin, "note")
            else:
                advice = f"see whether {game} uses that hook"
                finding = Finding("never-called", f"{problem}; {advice}", plugin, "warning")
            enabled = {*its[0].rules.plugins, *its[0].rules.packs} - {game}
            yield self._narrowed(finding, tuple(sorted(enabled)))


def _broken_plugins(game: str) -> list[Finding]:
    problem = "'{0.id}' is left out, since it does not load: {0.error}"
    broken = [each for each in installed() if each.manifest is None]
    return [Finding("load", problem.format(each), each.id, "warning", game=game) for each in broken]


def _for_players(finding: Finding) -> str:
    """Return a finding's note in the matrix, if it has one."""
    if finding.severity == "error":
        return f"{' + '.join(finding.expansions) or finding.game} fails: {finding.message}"
    return f"{finding.message.partition(': ')[0]}." if finding.check == "options" else ""


def _alike(one: Finding, other: Finding) -> bool:
    return (one.check, one.plugin, one.severity) == (other.check, other.plugin, other.severity)


def _explains(known: Finding, finding: Finding, ids: Ids) -> bool:
    """Whether a finding repeats a known one. In a game, one fault shows in many wordings."""
    if finding.seed is None and finding.check != "options":
        return known.message == finding.message
    unblamed = known if finding.plugin else attrs.evolve(known, plugin="")
    return _alike(unblamed, finding) and set(known.expansions) <= set(ids)
