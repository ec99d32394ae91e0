"""What `verify` found."""

from typing import Any, Literal

import attrs
from attrs import field, frozen

from ._combinations import Matrix
from ._frames import own_frames


@frozen
class Finding:
    """A fault, a doubt or a note from the named `check`. `plugin` is its cause, if that is known.

    `expansions` is the smallest set that shows it in `game`, and `command` shows it again.
    `error` is what was raised, if anything was.
    """

    check: str
    message: str
    plugin: str = ""
    severity: Literal["error", "warning", "note"] = "error"
    seed: int | None = None
    game: str = ""
    expansions: tuple[str, ...] = ()
    command: str = ""
    error: BaseException | None = field(default=None, eq=False, repr=False, kw_only=True)

    @property
    def frames(self) -> str:
        """The traceback of the plugin's own code, if that has raised an error."""
        return own_frames(self.error) if self.error else ""

    def to_json(self) -> dict[str, Any]:
        """Return the finding as plain data."""
        data = attrs.asdict(self, filter=attrs.filters.exclude("error"))
        return data | {"expansions": list(self.expansions), "frames": self.frames}

    def __str__(self) -> str:
        lines = [f"{self.severity} [{self.check}] {self.message}", self.frames]
        if self.severity == "error":
            lines.append(f"  smallest set: {' + '.join([self.game, *self.expansions])}")
            lines.append(f"  reproduce: {self.command}")
        return "\n".join(filter(None, lines))


@frozen
class Report:
    """The `findings` from `games` games of `decisions` in all, over these `selections` of ids.

    With `combinations`, it has one of the `matrices` for each game.
    """

    findings: tuple[Finding, ...]
    selections: tuple[tuple[str, ...], ...]
    games: int
    decisions: int
    matrices: tuple[Matrix, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there is no error. There may be warnings."""
        return all(finding.severity != "error" for finding in self.findings)

    def __str__(self) -> str:
        errors = sum(finding.severity == "error" for finding in self.findings)
        warnings = sum(finding.severity == "warning" for finding in self.findings)
        found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        played = [
            counted(len(self.selections), "selection"),
            counted(self.games, "game"),
            counted(self.decisions, "decision"),
        ]
        verdict = f"{'Passed' if self.ok else 'Failed'}: {found} ({', '.join(played)})."
        return "\n".join([*map(str, self.findings), verdict])

    def to_json(self) -> dict[str, Any]:
        """The report as plain data."""
        return {
            "ok": self.ok,
            "selections": [list(ids) for ids in self.selections],
            "games": self.games,
            "decisions": self.decisions,
            "findings": [finding.to_json() for finding in self.findings],
            "matrices": [matrix.to_json() for matrix in self.matrices],
        }


class FaultError(Exception):
    """Ends one check of one game."""

    def __init__(self, check: str, message: str, plugin: str = "") -> None:
        super().__init__(message)
        self.finding = Finding(check, message, plugin)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"
