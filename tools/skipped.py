"""List the tests that ran in no tox environment, from pytest's reports in the folder given."""

import os
import sys
from collections import Counter, defaultdict
from pathlib import Path
from xml.etree import ElementTree


def skipped(reports: list[Path]) -> dict[tuple[str, str], str]:
    """The reason for each module and test that was only ever skipped."""
    reasons, ran = {}, set()
    for report in reports:
        for case in ElementTree.parse(report).iter("testcase"):
            # A module that is skipped whole has only a name.
            test = (case.attrib["classname"] or case.attrib["name"], case.attrib["name"])
            skip = case.find("skipped[@type='pytest.skip']")
            if skip is None and case.find("skipped[@message='collection skipped']") is None:
                ran.add(test)
            else:
                reasons[test] = "it cannot be imported" if skip is None else skip.attrib["message"]
    return {test: reason for test, reason in reasons.items() if test not in ran}


def main(folder: Path) -> int:
    reports = sorted(folder.glob("*.xml"))
    if not reports:
        print("No tests have run since this was last asked.")
        return 1
    modules: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (module, _), reason in skipped(reports).items():
        modules[reason][module] += 1
    for report in reports:
        report.unlink()  # so that none is counted in a later run
    for reason, counts in sorted(modules.items()):
        print(f"Skipped, as {reason}:")
        for module, count in sorted(counts.items()):
            print(f"  {count:3} in {module.replace('.', '/')}.py")
    if not modules:
        print("No test was skipped.")
    elif os.environ.get("MEEPLUG_SKIP_NOTHING"):
        print("That is a failure, as MEEPLUG_SKIP_NOTHING is set.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
