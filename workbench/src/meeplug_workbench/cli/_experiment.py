"""What the lab's commands share: their options, the run, and where the findings go."""

import contextlib
import functools
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import attrs
import click
from attrs import frozen

from meeplug import MeeplugError, SelectionError

from .._bots import DEFAULT, typed_bot
from .._lab import journal as journals
from .._lab.cluster import cluster_pool
from .._lab.errors import LabError
from .._lab.jobs import MOST_GAMES, Job, Setup, seeds_from
from .._lab.journal import Journal
from .._lab.plans import Plan, Table
from .._lab.reports import analysed
from .._lab.reports.findings import Findings
from .._lab.reports.page import page
from .._lab.reports.second_opinion import of_second_opinion
from .._lab.reports.sheet import write_sheet
from .._lab.running import run
from .._lab.second_opinion import main_findings, second_opinion
from .._lab.stages import second_stage, stages
from .._lab.worker_pool import local_pool
from . import _files
from ._findings import print_findings, progress
from ._output import json_option, plugins_muted, print_json, printable
from ._selection import Selection

_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
_INTERRUPTED = 130
_JOURNAL = _files.Sort("journal", lambda path: True)  # opening it checks that, and changes nothing


@frozen
class Outputs:
    csv: Path | None
    report: Path | None
    as_json: bool

    def check(self, journal: Path | None) -> None:
        """Refuse now what could only fail after the games."""
        files = [os.path.realpath(path) for path in (journal, self.csv, self.report) if path]
        for file in files:
            if files.count(file) > 1:
                raise LabError(f"{file} is named twice; give each output its own file")
        for path, sort in (
            (journal, _JOURNAL),
            (self.csv, _files.SHEET),
            (self.report, _files.REPORT),
        ):
            if path is not None:
                _files.check(path, sort)

    def show(self, journal: Journal) -> None:
        figures, findings = analysed(journal)
        notes, seeds, opinion = [], journal.reached(), second_opinion(journal)
        unplayed = journal.games - journal.played()
        if journal.played_by:
            notes.append(f"These games were played by meeplug {journal.played_by}.")
        if is_interrupted := bool(unplayed) and not journal.concluded:
            notes.append(f"Interrupted, with {unplayed:,} of {journal.games:,} games not played.")
        elif unplayed and not journal.about.goal:
            notes.append(
                f"The answer was settled with {unplayed:,} of {journal.games:,} games not played. "
                "For narrower intervals, add --keep-going."
            )
        sections = list(findings.sections)
        if opinion:
            sections.insert(1, of_second_opinion(opinion))
        findings = Findings(findings.title, [*notes, *findings.notes], sections)
        if self.csv is not None:
            _files.write(self.csv, _files.SHEET, lambda file: write_sheet(file, journal))
        if self.report is not None:
            _files.write(self.report, _files.REPORT, lambda file: file.write(page(findings)))
        if self.as_json:
            data = attrs.asdict(figures) | {"seeds": {"first": seeds[0], "last": seeds[-1]}}
            for edit in (*data["edits"], *data["left_out"]) if journal.about.goal else ():
                edit |= {"from": edit.pop("old"), "to": edit.pop("new")}
            data["second_opinion"] = opinion and attrs.asdict(opinion)
            print_json(data | {"interrupted": is_interrupted})
        else:
            print_findings(findings)


def _all_ended(journal: Journal) -> bool:
    if failed := journal.played() - journal.finished():
        click.echo(f"{failed:,} of {journal.played():,} games failed.", err=True)
    return not failed


@frozen
class Experiment:
    games: int
    keep_going: bool
    bots: tuple[str, ...]
    second_bot: str | None
    jobs: int | None
    scheduler: str | None
    timeout: int
    journal: Path | None
    outputs: Outputs

    def conduct(
        self,
        selection: Selection,
        planned: Callable[[Table], Plan],
        finish: Callable[[Journal], bool] = _all_ended,
    ) -> None:
        """Play the games, and show what they found. Exit with 1 unless `finish` is then true."""
        chosen = (selection.game, selection.expansions, selection.options)
        with plugins_muted():
            plan = planned(Table(*chosen, selection.seats, selection.players, self.bots))
            about = attrs.evolve(plan.about, second_bot=self._second_bot(plan.setups[-1]))
        job = Job(plan.setups, seeds_from(selection.seed or 0, self.games), about)
        self.outputs.check(self.journal)
        with self._journal_of(job) as journal:
            with plugins_muted():
                interrupted = not journal.played_by and self._play(job, journal)
            self.outputs.show(journal)
            if interrupted:
                raise KeyboardInterrupt
            is_good = finish(journal)
        if not is_good:
            sys.exit(1)

    def _second_bot(self, setup: Setup) -> str:
        """By default it is `random`, which is quick, and shares no judgement with the others."""
        if self.second_bot is None:
            return "" if "random" in setup.bots.values() else "random"
        return "" if self.second_bot == "none" else typed_bot(setup.load(), self.second_bot).id

    def _play(self, job: Job, journal: Journal) -> bool:
        """Returns whether it was interrupted."""
        if self.scheduler is None:
            pool = local_pool(self.jobs or os.process_cpu_count() or 1, self.timeout)
        else:
            pool = cluster_pool(self.scheduler, job, self.timeout)
        journal.conclude(False)
        with pool as workers:
            with progress("Playing", journal.finished(), journal.games) as advance:
                if run(job, journal, stages(journal, self.keep_going), workers, advance):
                    return True
            journal.conclude(True)
            if not ((bot := job.about.second_bot) and main_findings(journal)):
                return False
            second, tasks = journal.second(), second_stage(journal)
            with progress(f"Checking with {bot}", second.finished(), len(tasks)) as advance:
                return run(job.played_by(bot), second, [tasks], workers, advance)

    @contextlib.contextmanager
    def _journal_of(self, job: Job) -> Iterator[Journal]:
        """Without `--journal` it is a temporary file, which stays if the run is cut short."""
        path, journal, complete = self.journal, None, False
        if path is None:
            handle, name = tempfile.mkstemp(prefix="meeplug-", suffix=".journal")
            os.close(handle)
            path = Path(name)
        try:
            with journals.opened(path, job) as journal:
                yield journal
            complete = True
        except KeyboardInterrupt:
            click.echo(f"Interrupted{_way_on(journal, path)}", err=True)
            sys.exit(_INTERRUPTED)
        except SelectionError as error:  # the run cannot go on, nor its journal once that is mended
            report = f"meeplug report {printable(_files.typed(path))}"
            kept = (
                f". For the games that were finished: {report}" if journal and journal.kept else ""
            )
            raise LabError(f"{error}{kept}") from None
        except MeeplugError as error:
            raise LabError(f"{error}{_way_on(journal, path)}") from error.__cause__
        finally:
            if self.journal is None and (complete or not (journal and journal.kept)):
                for leftover in (path, *path.parent.glob(f"{path.name}-*")):
                    leftover.unlink()


def _way_on(journal: Journal | None, path: Path) -> str:
    if journal is None or not journal.kept:
        return ""
    return (
        f". The {journal.kept:,} finished games are kept; to go on, repeat the command with "
        f"--journal {printable(_files.typed(path))}"
    )


def output_options(function: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options that say where findings go. The function then takes `outputs`."""

    @click.option("--csv", type=_FILE, help="Write a row for each game, with its seed.")
    @click.option("--report", type=_FILE, metavar="FILE.html", help="Write a page with charts.")
    @json_option
    @functools.wraps(function)
    def command(*arguments: Any, **options: Any) -> Any:
        outputs = Outputs(**{name: options.pop(name) for name in attrs.fields_dict(Outputs)})
        return function(*arguments, outputs=outputs, **options)

    return command


def experiment_options(games: int = 200, fewest: int = 1) -> Callable[[Any], Callable[..., Any]]:
    """Add the lab's options to a command, whose function then takes `experiment`."""
    return functools.partial(_with_options, games, fewest)


def _with_options(games: int, fewest: int, function: Callable[..., Any]) -> Callable[..., Any]:
    @click.option(
        "--games",
        type=click.IntRange(fewest, MOST_GAMES),
        default=games,
        show_default=True,
        metavar="N",
        help="The most seeds to play, counting up from --seed or 0.",
    )
    @click.option(
        "--keep-going", is_flag=True, help="Play them all, even once the answer is known."
    )
    @click.option(
        "--bot",
        "bots",
        multiple=True,
        metavar="[SEAT=]NAME",
        help=f"random, greedy, search, search:PLAYOUTS or a plugin's. The default is {DEFAULT}.",
    )
    @click.option(
        "--second-bot",
        metavar="NAME",
        help="The bot that checks the main findings, or none. The default is random.",
    )
    @click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Worker processes. The default is one for each core.",
    )
    @click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
    @click.option(
        "--timeout",
        type=click.IntRange(1, 86_400),
        default=60,
        show_default=True,
        metavar="SECONDS",
        help="Fail a game in which one decision takes longer.",
    )
    @click.option("--journal", type=_FILE, help="Keep the games here; go on from those it holds.")
    @output_options
    @functools.wraps(function)
    def command(*arguments: Any, **options: Any) -> Any:
        experiment = Experiment(
            **{name: options.pop(name) for name in attrs.fields_dict(Experiment)}
        )
        if experiment.jobs and experiment.scheduler is not None:
            raise LabError("give either --jobs or --scheduler: a cluster uses all of its threads")
        return function(*arguments, experiment=experiment, **options)

    return command
