"""The examples on the pages for other engines, and on explanations and pluggy, are run."""

import doctest
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize(
    "page", ["embedding.md", "positions.md", "adapters.md", "explanations.md", "guide/pluggy.md"]
)
def test_the_examples_run_and_print_what_they_show(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    names = {}
    for code in re.findall("```python\n(.*?)```", text, re.DOTALL):
        exec(code, names)
    sessions = "\n".join(re.findall("```pycon\n(.*?)```", text, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(sessions, names, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > failed == 0
