"""The pytest plugin: scenario files as tests, and the `table` fixture.

pytest loads it in every project that has meeplug installed, so it claims only what is plainly ours.
"""

import importlib
import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pytest

from meeplug import MeeplugError, Pack, ScenarioError, load
from meeplug._internal import MAX_BYTES, Plugin, discovery, read_bytes, resolved

from .. import scenarios
from ..scenarios import ScenarioFailedError, Table

_TABLES = pytest.StashKey[list[Table]]()
_PLUGINS = pytest.StashKey[dict[str, Plugin]]()
_KEY = re.compile(r"""^[ \t]*(?:\[\[?[ \t]*)?["']?([a-z]+)["']?[ \t]*[]=.]""", re.I | re.M)
_OF_OTHER_FILES = {"pack", "add", "patch", "replace", "remove", "project", "tool"}


def pytest_addoption(parser: pytest.Parser) -> None:
    what = "an uninstalled meeplug plugin that tests may enable by id: a module, .py file or folder"
    parser.addini("meeplug_plugins", f"Each line is {what}.", type="linelist")
    parser.getgroup("meeplug").addoption(
        "--meeplug-plugin", action="append", default=[], metavar="PLUGIN", help=f"Add {what}."
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, object, object]:
    """While a test runs, the plugins that pytest is told of count as installed."""
    discovery.uninstalled.append(lambda: _trial_plugins(item.config))
    try:
        return (yield)
    finally:
        discovery.uninstalled.pop()


def _trial_plugins(config: pytest.Config) -> dict[str, Plugin]:
    """The plugins named in the settings and on the command line, by id."""
    if _PLUGINS not in config.stash:
        named = [(name, config.rootpath) for name in config.getini("meeplug_plugins")]
        here = config.invocation_params.dir
        named += [(name, here) for name in config.getoption("meeplug_plugin")]
        plugins = {}
        for name, folder in named:
            plugin = folder / name if (folder / name).exists() else _imported(name)
            found = resolved(plugin, "plugin")
            if isinstance(found, Pack):
                raise ScenarioError(f"{name} is no Python plugin; name a data pack in `with`")
            plugins[found.id] = found
        config.stash[_PLUGINS] = plugins
    return config.stash[_PLUGINS]


def _imported(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except (ModuleNotFoundError, TypeError) as error:
        problem = f"the meeplug plugin '{name}' is no file, folder or importable module"
        raise ScenarioError(f"{problem} ({error})") from None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
    if file_path.suffix.lower() != ".toml":
        return None
    keys = _keys(file_path)
    if keys & _OF_OTHER_FILES:
        return None
    # Where a scenario is expected, a misspelt key must fail the file and not hide it.
    expected = parent.session.isinitpath(file_path) or "scenarios" in Path(parent.nodeid).parts
    expected = expected or file_path.parent.name == "scenarios"
    telling = len(keys & {"game", "seats", "steps"})
    if telling == 3 or (expected and telling == 2):
        return ScenarioFile.from_parent(parent, path=file_path)
    return None


def _keys(path: Path) -> set[str]:
    """The first word of each line that looks like TOML, so that a malformed file has keys too."""
    try:
        raw = read_bytes(path, MAX_BYTES, ScenarioError)
    except ScenarioError:
        return set()
    text = raw.decode(json.detect_encoding(raw), errors="replace")
    return {key.lower() for key in _KEY.findall(text)}


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[ScenarioItem]:
        yield ScenarioItem.from_parent(self, name=self.path.stem)


class ScenarioItem(pytest.Item):
    def runtest(self) -> None:
        scenarios.run(self.path)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        error = excinfo.value
        if not isinstance(error, MeeplugError):
            return super().repr_failure(excinfo, style)
        cause: BaseException = error
        while isinstance(cause, MeeplugError) and cause.__cause__ is not None:
            cause = cause.__cause__
        if isinstance(cause, MeeplugError):
            return str(error)
        raised = pytest.ExceptionInfo.from_exception(cause).getrepr(style="short")
        return f"{error}\n{raised}"

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"scenario {self.name}"


@pytest.fixture
def table(request: pytest.FixtureRequest) -> Callable[..., Table]:
    """Set up an empty meeplug table: `table(game, seats, expansions=[...])`.

    It also takes `options`, `seed`, `setup` and `map`, and returns a `meeplug.scenarios.Table`.
    """
    tables = request.node.stash.setdefault(_TABLES, [])

    def lay(
        game: Any,
        seats: Iterable[str] | None = None,
        expansions: Iterable[Any] = (),
        options: Mapping[str, object] | None = None,
        seed: int = 0,
        setup: bool = False,
        map: Sequence[Sequence[str]] | None = None,
    ) -> Table:
        __tracebackhide__ = True
        try:
            laid = Table(load(game, expansions, options), seats, seed=seed, setup=setup, map=map)
        except MeeplugError as error:
            raise error.with_traceback(None) from error.__cause__  # our frames tell nothing
        tables.append(laid)
        return laid

    return lay


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    """Fail a test that leaves scripted dice unused, and show the table of any that fails."""
    __tracebackhide__ = True
    try:
        yield
        for laid in item.stash.get(_TABLES, []):
            laid.finish()
    except (Exception, pytest.fail.Exception) as error:
        if not (isinstance(error, ScenarioFailedError) and error.picture):
            for laid in item.stash.get(_TABLES, []):
                item.add_report_section("call", "meeplug table", _picture(laid))
        raise


def _picture(laid: Table) -> str:
    try:
        return scenarios.picture(laid.game) + "\n"
    except Exception as error:  # the test's own failure matters more
        return f"The position cannot be shown: {error}\n"
