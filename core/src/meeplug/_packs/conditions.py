"""Whether a data file applies to a selection: by its options, and by which plugins it has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from .._model.errors import PackError, SelectionError
from .._model.names import unknown
from .._plugins.manifest import Manifest, OptionValue, parse_option
from .._plugins.selection import check_versions, declared_options
from .pack import Pack, changes_in, manifest_of, opened


@frozen
class Conditions:
    plugins: Sequence[Manifest]
    options: Mapping[str, OptionValue]

    def data_in_order(self, data: Sequence[tuple[str, Pack]]) -> list[tuple[str, Pack]]:
        """The plugins' files that apply. Each comes after those of the plugins that it names."""
        ids = [manifest.id for manifest in self.plugins]

        def place(pair: tuple[str, Pack]) -> tuple[int, bool]:
            header = opened(pair[1])[0]
            named = [*self.required(pair[1]), *(name.partition(".")[0] for name in header.when)]
            last = max(ids.index(name) for name in (pair[0], *named) if name in ids)
            return last, ids[last] != pair[0]

        applying = [(a, f) for a, f in data if self._has_plugins(f) and not self.unmet(f)]
        return sorted(applying, key=place)

    def entries_by_option(self, files: Iterable[Pack]) -> dict[str, set[tuple[str, str]]]:
        """For each option, the kinds and ids that files for only some of its values write."""
        found: dict[str, set[tuple[str, str]]] = {}
        for file in files:
            for name in (*opened(file)[0].when, *opened(file)[0].unless):
                if (option := name.rpartition(".")[2]) in self.options:
                    found.setdefault(option, set()).update(each[1:] for each in changes_in(file))
        return found

    def required(self, file: Pack) -> tuple[str, ...]:
        return self._manifest(file).requires if opened(file)[0].requires else ()

    def _manifest(self, file: Pack) -> Manifest:
        return manifest_of(file, [self.plugins[0].id])

    def _has_plugins(self, file: Pack) -> bool:
        enabled = {manifest.id: manifest.version for manifest in self.plugins}
        if enabled.keys() & opened(file)[0].conflicts or set(self.required(file)) - enabled.keys():
            return False
        if opened(file)[0].requires:
            check_versions(self._manifest(file), enabled)
        return True

    def unmet(self, file: Pack) -> str:
        """The options that it is for, and that are not chosen; empty if it applies."""
        header = opened(file)[0]
        for name, value in header.when.items():
            if not self._is_set(file, "when", name, value):
                return f"the option {name}={value}".lower()
        for name, value in header.unless.items():
            if self._is_set(file, "unless", name, value):
                return f"any option but {name}={value}".lower()
        return ""

    def _is_set(self, file: Pack, key: str, name: str, value: object) -> bool:
        plugin, _, option = name.rpartition(".")
        owners = [manifest for manifest in self.plugins if plugin in ("", manifest.id)]
        if not owners:
            return False
        if option not in (declared := declared_options(owners)):
            advice = f" (for that of a plugin that may be absent, write {key}.PLUGIN.{option})"
            problem = unknown("option", option, declared) + advice * (not plugin)
            raise PackError(f"{file.name}: pack.{key}: {problem}")
        try:
            return parse_option(declared[option], value) == self.options[option]
        except SelectionError as error:
            raise PackError(f"{file.name}: pack.{key}: {error}") from None
