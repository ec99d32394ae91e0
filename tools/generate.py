"""Write the generated pages under docs/reference/.

Run it with every package installed: `python tools/generate.py`.
"""

import argparse
import functools
from pathlib import Path

from reference import effects, hooks, surface

ROOT = Path(__file__).resolve().parents[1]
PAGES = {
    f"{prefix}{name}.md": functools.partial(page, prefix)
    for name, page in {"hooks": hooks.page, "effects": effects.page}.items()
    for prefix in surface.PAGE_PREFIXES.values()
}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name, page in PAGES.items():
        path = ROOT / "docs" / "reference" / name
        path.write_text(page(), "utf-8", newline="\n")
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
