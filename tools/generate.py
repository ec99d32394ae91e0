"""Write the generated pages under docs/, and the record of the public API.

Run it with every package installed, the workbench's extras too: `python tools/generate.py`.
"""

import argparse
import sys
from pathlib import Path

from reference import effects, hooks, record, signatures

ROOT = Path(__file__).resolve().parents[1]
RECORD = ROOT / "tools" / "api-record.json"
PAGES = {"hooks.md": hooks.page, "effects.md": effects.page, "signatures.md": signatures.page}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    current = record.current()
    if RECORD.exists():
        for problem in record.breaks(record.read(RECORD), current):
            print(f"This breaks the recorded API: {problem}", file=sys.stderr)
    texts = {ROOT / "docs" / name: page() for name, page in PAGES.items()}
    for path, text in (texts | {RECORD: record.written(current)}).items():
        path.write_text(text, "utf-8", newline="\n")
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
