"""All that users wait for, beside the last release, in one run: python benchmarks/waits.py

Each is timed on a small input, and on one ten times as large. The result is a Markdown table.
It needs the dependency groups `benchmark` and `full`, both adapters, `npm` and `chromium`.
"""

import argparse
from collections.abc import Iterator

import javascript
import releases
import typed

SELECTION: releases.Selection = ("old-world", ["horned-rat"], {})
CALLS = {
    "ask_board": "A question about a host's board, of 40 pieces or 400",
    "ask_written": "A question about a written position, with its piles and events",
    "kept_board": "A change and a question, on a kept board",
    "kept_written": "A change and a question, on a kept written position",
    "move": "A move through the service, saved to disk",
    "first_log": "The first `log()`",
    "view": "`view`",
    "undo": "`undo`",
    "redeal": "`redeal`",
    "first_dumps": "The first `dumps`",
    "load_save": "`loads`",
    "pettingzoo_step": "A PettingZoo step, with its observation",
    "openspiel_step": "An OpenSpiel step, with its observation",
}
PARTS = ("calls", "commands", "npm", "site")


def rows(parts: list[str], seconds: float, runs: int) -> Iterator[typed.Row]:
    for task, name in CALLS.items() if "calls" in parts else ():
        yield name, [releases.times(SELECTION, seconds, task, n, most=12) for n in typed.SIZES]
    with (
        releases.last_release() as old,
        releases.installed(releases.ROOT) as now,
        releases.installed(old) as then,
    ):
        if "commands" in parts:
            yield from typed.rows([now, then], runs)
        if "npm" in parts:
            yield from javascript.package_rows([releases.ROOT, old], [now, then], runs)
        if "site" in parts:
            yield from javascript.site_rows([now, then], runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each call and size")
    parser.add_argument("--runs", type=int, default=3, help="of each command and size")
    parser.add_argument("--only", choices=PARTS, action="append", help="run this part")
    given = parser.parse_args()
    faster = f"Times as fast as {releases.NAME}"
    print(f"| Wait | Small | {faster} | Large | {faster} | Growth |\n{'|---' * 6}|")
    for name, sizes in rows(given.only or list(PARTS), given.seconds, given.runs):
        cells = []
        for now, *then in sizes:
            cells += [f"{now * 1e3:,.2f} ms", f"{then[0] / now:.1f}" if then else "new"]
        rest = [f"{sizes[1][0] / sizes[0][0]:.1f}"] if sizes[1:] else ["", "", ""]
        print(f"| {' | '.join([name, *cells, *rest])} |", flush=True)


if __name__ == "__main__":
    main()
