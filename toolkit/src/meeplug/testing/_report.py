"""What `verify` found."""

from __future__ import annotations

from typing import Any, Literal

import attrs
from attrs import frozen


@frozen
class Finding:
    """A fault, a doubt or a note from the named `check`. `plugin` is its cause, if that is known.

    `expansions` is the smallest set that shows it in `game`, and `command` shows it again.
    """

    check: str
    message: str
    plugin: str = ""
    severity: Literal["error", "warning", "note"] = "error"
    seed: int | None = None
    game: str = ""
    expansions: tuple[str, ...] = ()
    command: str = ""

    def __str__(self) -> str:
        lines = [f"{self.severity} [{self.check}] {self.message}"]
        if self.severity == "error":
            lines.append(f"  smallest set: {' + '.join([self.game, *self.expansions])}")
            lines.append(f"  reproduce: {self.command}")
        return "\n".join(lines)


@frozen
class Report:
    """The `findings` from `games` games of `decisions` in all, over these `selections` of ids."""

    findings: tuple[Finding, ...]
    selections: tuple[tuple[str, ...], ...]
    games: int
    decisions: int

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
            "findings": [
                attrs.asdict(finding) | {"expansions": list(finding.expansions)}
                for finding in self.findings
            ],
        }


class FaultError(Exception):
    """Ends one check of one game."""

    def __init__(self, check: str, message: str, plugin: str = "") -> None:
        super().__init__(message)
        self.finding = Finding(check, message, plugin)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' if number != 1 else ''}"
