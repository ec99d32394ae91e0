"""Write the generated pages under docs/reference/, and the record of the public API.

Run it with every package installed, the workbench's extras too: `python tools/generate.py`.
It refuses to record a break with any release in tests/releases/.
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
    if problems := [
        problem for old in record.released() for problem in record.breaks(old, current)
    ]:
        sys.exit("\n".join(["Nothing was written, since this breaks a released API:", *problems]))
    texts = {ROOT / "docs" / "reference" / name: page() for name, page in PAGES.items()}
    for path, text in (texts | {RECORD: record.written(current)}).items():
        path.write_text(text, "utf-8", newline="\n")
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
