"""How `rules.describe` and `verify` grow with the map. Each runs in a process with a memory cap."""

import json
import resource
import subprocess
import sys
import time

import meeplug
from meeplug.testing import verify

SIZES = (9, 90, 500)
CAP = 500_000_000  # bytes of address space


def chain_of(areas: int) -> meeplug.Pack:
    """The Old World with that many regions in a row, and Old World cards that name no region."""
    own = list(meeplug.load("old-world").areas)
    lines = ["[remove]", 'old-world-card = [{ set = "base" }]', f"area = {json.dumps(own)}"]
    lines += ["[add.old-world-card.calm]", "copies = 8"]
    for n in range(areas):
        links = [f"a{n - 1}"] if n else []
        lines += [f"[add.area.a{n}]", "value = 1", "ruin = [[6, 3]]", "populous = true"]
        lines += [f"links = {json.dumps(links)}"]
    return meeplug.Pack("\n".join(lines), "chain.toml")


def measure(task: str, areas: int) -> tuple[float, int]:
    """CPU seconds, in all or for each decision that is checked, and the peak memory in MB."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    pack = chain_of(areas)
    rules = meeplug.load("old-world", [pack])
    if task == "verify":
        started = time.process_time()
        report = verify("old-world", [pack], games=1)
        assert report.ok, report
        count = report.decisions
    else:
        from meeplug_workbench import _service

        selection = {"game": "old-world", "packs": [{"name": pack.name, "text": pack.text}]}
        started, count = time.process_time(), 1
        _service.call(_service.Store(), "rules.describe", selection)
    assert len(rules.areas) == areas
    seconds = (time.process_time() - started) / count
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def main() -> None:
    print("| Task | Areas | Time | Against 9 areas | Peak memory |\n|---|---|---|---|---|")
    for task, label in (("describe", "`rules.describe`"), ("verify", "`verify`, a decision")):
        first = 0.0
        for areas in SIZES:
            command = [sys.executable, __file__, task, str(areas)]
            seconds, memory = json.loads(subprocess.check_output(command))
            first = first or seconds
            figures = f"{seconds * 1000:,.1f} ms | {seconds / first:.1f} | {memory} MB"
            print(f"| {label} | {areas} | {figures} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
    else:
        main()
