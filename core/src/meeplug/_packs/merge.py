"""Applying data files, in order, to arrive at a selection's content."""

import contextlib
import functools
import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple

import attrs
from attrs import define, field

from .._engine.definitions import Definitions
from .._engine.serialize import as_written
from .._model.content import CardKind, Content, Effect, FrozenDict, Provenance, Tables
from .._model.errors import PackError, Place, Problem, clash, mistake
from .._model.names import quoted, slug, titled, unknown
from .._toolkit import required
from .pack import UNLESS_NEW, Change, DataFile
from .reader import Reader, keys_of, numbered, table

MAX_ENTRIES = 5_000
MAX_COPIES = 20_000  # of one kind of content, in all
_ENOUGH = 100  # problems, after which no more are looked for
_NEVER_IN_PLAY = ("area", "counter", "mark", "pile")  # as the core's classes have them
_COLOUR = re.compile(r"(#[0-9a-fA-F]{3}|#[0-9a-fA-F]{6}|[a-zA-Z]{3,20})?")
_LOOKS = {"title", "colour", "symbol", "provenance", "wording", "flavour", "x", "y"}  # not rules
# Other names for a key. A kind that has a key of that very name keeps it.
USUAL_KEYS = {
    **dict.fromkeys(["name", "card-name"], "title"),
    **dict.fromkeys(["qty", "quantity", "count", "of-copies", "number-of-copies"], "copies"),
    **dict.fromkeys(["flavor", "flavor-text", "flavour-text"], "flavour"),
    **dict.fromkeys(["description", "rules", "rules-text", "card-text"], "text"),
    "color": "colour",
    "defense": "defence",
}


class Edit(NamedTuple):
    """A value that some file has put in an entry. An empty `path` is the whole entry."""

    path: tuple[str, ...]
    value: Any
    author: str
    file: str


@define
class Record:
    """An entry of content, and how it came to be.

    Attributes:
        content: The entry as it is now.
        place: Where it was last written.
        author: The plugin or pack that wrote it there.
        reader: The reader that has read it, which knows its references and its effects.
        earlier: The entry's previous record, even if that one had been removed.
        edits: All that has been changed in it since it was added.
        changed_by: The last author who made it differ at all.
        written_id: The id that its pack gave it, if a stranger's entry has that one.
        is_sound: False if it names content that is not there.
    """

    content: Content
    place: Place
    author: str
    reader: Reader
    earlier: Record | None = None
    edits: list[Edit] = field(factory=list)
    changed_by: str = ""
    written_id: str = ""
    is_sound: bool = True

    @property
    def editor(self) -> str:
        """Who last changed more than its looks, or else who added it."""
        authors = [edit.author for edit in self.edits if not _LOOKS.intersection(edit.path[:1])]
        return authors[-1] if authors else self.content.plugin


class Merger:
    """Applies data files. It goes on after a mistake, so that all are reported at once.

    Args:
        defined: What the plugins define.
        game: The base game's id.
        earlier: For each plugin and pack, all that is declared to come before it.

    Attributes:
        records: The entries so far, by kind and id.
        problems: The mistakes so far.
    """

    def __init__(
        self, defined: Definitions, game: str, earlier: Mapping[str, frozenset[str]]
    ) -> None:
        self._defined = defined
        self._game = game
        self._earlier = earlier
        self._removed: dict[tuple[str, str], tuple[str, DataFile, Place]] = {}  # by whom, and where
        self._latest: dict[tuple[str, str], Record] = {}  # of the removed entries too
        self._unread: set[tuple[str, str]] = set()  # the entries that could not be added
        self._needs: list[tuple[Change, str]] = []  # each with its author
        self._count = 0
        self.records: dict[str, dict[str, Record]] = {kind: {} for kind in defined.kinds}
        self.problems: list[Problem] = []

    @contextlib.contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            yield
        except PackError as error:
            self.problems += error.problems

    def apply(
        self,
        file: DataFile,
        author: str,
        effects: Mapping[str, type[Effect]],
        named: Collection[str],
    ) -> None:
        """Apply a file's changes.

        Args:
            file: The file.
            author: The id of its plugin, or its own if it is a pack.
            effects: What their plain names mean to its author.
            named: The plugins and packs that it builds on. Any other expansion is a stranger.
        """
        self._count += len(file.changes)
        if self._count > MAX_ENTRIES:
            raise mistake(file.pack.name, f"more than {MAX_ENTRIES:,} entries in all, the limit")
        renamed = {
            (kind, record.written_id): name
            for kind, records in self.records.items()
            for name, record in records.items()
            if record.written_id and record.content.plugin in named
        }
        reader = functools.partial(Reader, self._defined, effects, renamed)
        is_plugin = author in self._defined.expansions
        known = {self._game, author, *named, *(self._earlier[author] if is_plugin else ())}
        shared = self._settle_clashes(file, author, known, reader, renamed)
        for written in file.changes:
            change = attrs.evolve(written, id=renamed.get(written.key, written.id))
            if change.kind not in self.records:
                problem = unknown("kind of content", change.kind, self.records)
                self.problems.append(Problem(_up(change.place, 2), problem, word=change.kind))
            elif change.verb == "need":
                self._needs.append((change, author))
            elif change.verb == "remove":
                with self._noting():
                    self._remove(change, author, file)
            elif change.key not in self._unread and change.key not in shared:
                if self._only_restates_removed(change, file, reader(), known):
                    continue
                with self._noting():
                    self._write(change, author, file, reader, known)
                    if change.id != written.id:
                        self._tell_apart(self.records[change.kind][change.id], written.id)
                if change.verb in ("add", *UNLESS_NEW) and not self._has(*change.key):
                    self._unread.add(change.key)

    def _settle_clashes(
        self,
        file: DataFile,
        author: str,
        known: Collection[str],
        reader: Callable[[], Reader],
        renamed: dict[tuple[str, str], str],
    ) -> set[tuple[str, str]]:
        """Deal with the entries that a file adds, and that a stranger has added already.

        Equal ones are one component. A pack's others are entered in `renamed`, under its own id.
        A plugin's cannot be, since its code holds their ids as plain text.

        Returns:
            The kind and id of each entry that need not be added.
        """
        new, rivals = [], {}
        for change in file.changes:
            old = self.records.get(change.kind, {}).get(change.id)
            if change.verb in ("add", *UNLESS_NEW) and not old:
                new.append(change.key)
            elif old and old.content.plugin not in known and self._verb(change, author) == "add":
                rivals[change.key] = (change, old.content)
        # Renaming one may make another differ, if that refers to it.
        while differing := [
            key
            for key, (change, rival) in rivals.items()
            if key not in renamed and not self._is_same(change, rival, reader())
        ]:
            for kind, name in differing:
                if author in self._defined.expansions:
                    raise clash(rivals[kind, name][1].plugin, author, kind, name)
                # Entries of several kinds may go together by one id, as a seat and its dial do.
                renamed |= {key: f"{author}-{name}" for key in (*new, *rivals) if key[1] == name}
        shared = rivals.keys() - renamed.keys()
        for seat in (key for key in shared if key[0] == "seat" and len(shared) < len(rivals)):
            problem = f"it is another version of '{rivals[seat][1].plugin}', with the same seat"
            raise mistake(file.pack.name, f"{problem}; enable only one, or compare it --against")
        return shared

    def _is_same(self, change: Change, other: Content, reader: Reader) -> bool:
        keys = {"title": change.title, **self._keys(change), "id": change.id}
        mine = reader.instance(keys, type(other), change.place)
        return bool(attrs.evolve(mine, provenance=other.provenance, plugin=other.plugin) == other)

    def _tell_apart(self, record: Record, written_id: str) -> None:
        """Note that an entry is renamed. Players must be able to tell it from its rival too."""
        entry, record.written_id = record.content, written_id
        rival = self.records[entry.kind].get(written_id)
        if rival and rival.content.title == entry.title:
            record.content = attrs.evolve(entry, title=f"{entry.title} ({titled(entry.plugin)})")

    def _verb(self, change: Change, author: str) -> str:
        """Return what a change does. Two sheets that bring one new id did not mean one entry."""
        if change.verb not in UNLESS_NEW:
            return change.verb
        old = self.records[change.kind].get(change.id)
        is_meant = old and old.content.plugin in (author, *self._earlier[author])
        return UNLESS_NEW[change.verb] if is_meant else "add"

    def _has(self, kind: str, name: str) -> bool:
        return name in self.records.get(kind, ())

    def _whole(self, change: Change, file: DataFile, plugin: str) -> dict[str, Any]:
        """Return the keys of an entry that a change states whole."""
        defaults = {"title": change.title, "provenance": as_written(file.header.provenance)}
        return defaults | self._keys(change) | {"id": change.id, "plugin": plugin}

    def _plain(self, entry: Content) -> dict[str, Any]:
        return as_written(entry, self._defined.ids)  # type: ignore[no-any-return]

    def _as_known(self, record: Record, known: Collection[str]) -> dict[str, Any]:
        """Return an entry with the changes of only some authors."""
        if record.earlier is None:
            return self._plain(record.content)
        entry = self._as_known(record.earlier, known)
        if record.author in known:
            before, after = self._plain(record.earlier.content), self._plain(record.content)
            entry = _rebased(before, after, entry)
        return entry

    def _only_restates_removed(
        self, change: Change, file: DataFile, reader: Reader, known: Collection[str]
    ) -> bool:
        """Tell whether a change only repeats a removed entry, as an export's unedited rows do."""
        old = self._latest.get(change.key)
        if old is None or self._has(*change.key) or change.verb not in ("replace", "set"):
            return False
        if self._removed[change.key][1].header.when:  # an option has chosen another set of cards
            return False
        with contextlib.suppress(PackError):
            whole = self._whole(change, file, old.content.plugin)
            mine = self._plain(reader.instance(whole, type(old.content), change.place))
            return not any(_differences(self._as_known(old, known), mine))
        return False

    def _beside_strangers(self, new: Content, old: Record, base: dict[str, Any]) -> dict[str, Any]:
        """Return a replacement's keys, with what others have changed since its author's `base`."""
        mine, theirs = self._plain(new), self._plain(old.content)
        whole = _rebased(base, mine, theirs) | {"plugin": new.plugin}
        worded = mine if whole.get("wording") == mine.get("wording") else theirs
        if whole.get("effects") != worded.get("effects"):  # the wording would tell of other ones
            whole.pop("wording", None)
        if theirs.get("provenance") != base.get("provenance"):
            whole["provenance"] = theirs.get("provenance", {})
        return whole  # type: ignore[no-any-return]

    def _write(
        self,
        change: Change,
        author: str,
        file: DataFile,
        new_reader: Callable[[], Reader],
        known: Collection[str],
    ) -> None:
        """Add, replace or patch one entry. `known` are the authors who are no strangers."""
        verb, place, origin = self._verb(change, author), change.place, file.header.provenance
        given, old = self._keys(change), self.records[change.kind].get(change.id)
        if change.verb in UNLESS_NEW and file.guards is not None:
            sheets, gone = required("sheets", file.pack.name), self._removal(*change.key)
            sheets.check_row(change, given, old and old.content, gone, file.guards)
        if verb == "add" and old:
            advice = f"use [replace.{change.kind}.{change.id}] or [patch...]"
            raise mistake(place, f"'{old.content.plugin}' already has it; {advice}", "exists")
        old = None if verb == "add" else self._existing(change, change.id)
        if old and verb == "patch" and "add-effects" in given and "effects" not in given:
            more = numbered(given.pop("add-effects"), Effect).values()
            given["effects"] = {str(n): e for n, e in enumerate(more, len(old.content.effects) + 1)}
        kind, reader = self._defined.kinds[change.kind], new_reader()
        whole = self._whole(change, file, old.content.plugin if old else author)
        if old and verb == "patch":
            # The entry is read again whole, and what it names already must not be renamed.
            for _, kinds, name in old.reader.references:
                if any((each, name) in reader.renamed for each in kinds):
                    raise clash(old.author, author, kinds[0], name)
            whole = {"title": titled(change.id), **self._patched(old.content, given, origin, place)}
            if self._has_strangers_effects(old, author):
                whole.pop("wording", None)  # as it would be if the stranger's pack came last
        elif old:
            base = self._as_known(old, known)
            changed = changed_keys(base, self._plain(new_reader().instance(whole, kind, place)))
            if "provenance" not in given and origin == Provenance():
                whole["provenance"] = provenance_kept(base, changed)
            if "effects" in changed and "wording" not in changed:  # it tells of the old ones
                whole.pop("wording", None)
            if base != self._plain(old.content):
                whole = self._beside_strangers(new_reader().instance(whole, kind, place), old, base)
        content: Content = reader.instance(whole, kind, place)
        if not _COLOUR.fullmatch(content.colour):
            raise mistake(place / "colour", "expected a colour such as '#a03030' or 'teal'")
        is_cores = self._defined.owners[type(content)] not in self._earlier
        if content.effects and change.kind in _NEVER_IN_PLAY and is_cores:
            raise mistake(place / "effects", "they would never act; give them to a card or figure")
        new = Record(content, place, author, reader, self._latest.get(change.key))
        self.records[change.kind][change.id] = self._latest[change.key] = new
        if old:
            is_same = attrs.evolve(content, provenance=old.content.provenance) == old.content
            new.edits, new.changed_by = old.edits, old.changed_by if is_same else author
            new.written_id = old.written_id
            before, after = self._plain(old.content), self._plain(content)
            edits = _leaves(given, place) if verb == "patch" else _differences(before, after)
            for path, value in edits:
                self._note_edit(new, Edit(path, value, author, place.file), place)

    def _has_strangers_effects(self, record: Record, author: str) -> bool:
        """Tell whether an entry's effects were changed by someone whom an author does not know."""
        known = (author, *self._earlier[author])
        return any(e.path[:1] == ("effects",) and e.author not in known for e in record.edits)

    def _keys(self, change: Change) -> dict[str, Any]:
        """Check a change's id and keys, and return those with, say, `copies` in place of `qty`."""
        keys, given = keys_of(self._defined.kinds[change.kind]), {}
        for key, value in table(change.fields, change.place).items():
            meant = USUAL_KEYS[key] if key not in keys and USUAL_KEYS.get(key) in keys else key
            if meant in given:
                problem = f"it gives '{meant}' a second time; keep one of them"
                raise mistake(change.place / key, problem)
            if meant in ("id", "plugin"):
                raise mistake(change.place, f"'{meant}' is filled in for you; leave it out")
            given[meant] = value
        if not slug(change.id) or len(change.id) > 80:
            raise mistake(_up(change.place), f"{quoted(change.id)} is no id of 1 to 80 letters")
        return given

    def _patched(
        self, old: Content, patch: dict[str, Any], origin: Provenance, place: Place
    ) -> dict[str, Any]:
        """Return an entry's keys with a patch applied. What it changes takes its provenance."""
        whole = self._plain(old)
        whole["provenance"] = provenance = attrs.asdict(old.provenance)
        for key in patch.keys() - _LOOKS if "provenance" not in patch else ():
            provenance[_part(key)] = getattr(origin, _part(key))
        if "effects" in patch:  # the wording would tell of the old ones
            whole.pop("wording", None)
        return _merged(whole, patch, place)  # type: ignore[no-any-return]

    def _note_edit(self, record: Record, edit: Edit, place: Place) -> None:
        """Refuse an edit of what another has edited, unless a manifest says which comes last."""
        for other in record.edits:
            overlaps = all(a == b for a, b in zip(edit.path, other.path, strict=False))
            agrees = edit.path == other.path and str(edit.value) == str(other.value)
            is_related = other.author in (edit.author, *self._earlier[edit.author])
            if overlaps and not agrees and not is_related:
                problem = (
                    f"{other.file} changes this too, and neither comes first; put "
                    f'after = ["{other.author}"] or before = ["{other.author}"] '
                    f"in the manifest of '{edit.author}', or leave one out"
                )
                raise mistake(place._replace(path=place.path + edit.path), problem, "clash")
        record.edits.append(edit)

    def _existing(self, change: Change, name: str) -> Record:
        if not self._has(change.kind, name):
            raise PackError(self._absence(_up(change.place), (change.kind,), name))
        return self.records[change.kind][name]

    def _absence(self, place: Place, kinds: tuple[str, ...], name: str) -> Problem:
        """Make the problem for an id that names none of some kinds of content."""
        for removal in filter(None, (self._removal(kind, name) for kind in kinds)):
            return Problem(place, f"'{name}' {removal}", word=name)
        known = [other for kind in kinds for other in self.records.get(kind, ())]
        return Problem(place, unknown(" or ".join(kinds), name, known), "unknown-id", name, kinds)

    def _removal(self, kind: str, name: str) -> str:
        """Say who has removed an entry, and what to do. Returns an empty text if nobody has."""
        if (kind, name) not in self._removed or self._has(kind, name):
            return ""
        author, file, _ = self._removed[kind, name]
        if option := ", ".join(f"{k}={v}".lower() for k, v in file.header.when.items()):
            return f"was removed by '{author}' with the option {option}; choose another value"
        return f"was removed by '{author}'; leave out one or the other"

    def _remove(self, change: Change, author: str, file: DataFile) -> None:
        for name in self._matching(change) if isinstance(change.fields, dict) else [change.id]:
            if self._removal(change.kind, name):  # two who remove it agree
                continue
            record = self._existing(change, name)
            removal = Edit((), None, author, file.pack.name)
            self._note_edit(record, removal, _up(change.place) / name)
            del self.records[change.kind][name]
            self._removed[change.kind, name] = (author, file, change.place)

    def _matching(self, change: Change) -> list[str]:
        """List the entries that have all of a removal's values."""
        given = table(change.fields, place := _up(change.place))
        wanted = [self._value(change.kind, key, value, place) for key, value in given.items()]
        records = self.records[change.kind].items()
        names = [n for n, r in records if all(getattr(r.content, k) == v for k, v in wanted)]
        if not names or not wanted:
            raise mistake(place, f"nothing matches {quoted(given)}")
        return names

    def _value(self, kind: str, key: str, value: Any, place: Place) -> tuple[str, Any]:
        """Read one key of a kind of content. Returns the name of its field, and its value."""
        if key not in (keys := keys_of(self._defined.kinds[kind])):
            raise mistake(place, unknown("key", key, keys), "unknown-key", key)
        return keys[key].field, Reader().read(value, keys[key].hint, place / key)

    def tables(self) -> Tables:
        """Return the content. Any id that it names or needs, and that it lacks, is a problem."""
        for kind, records in self.records.items():
            if sum(record.content.copies for record in records.values()) > MAX_COPIES:
                problem = f"more than {MAX_COPIES:,} copies of {kind}, the limit"
                self.problems.append(Problem([*records.values()][-1].place, problem))
            for record in records.values():
                for place, kinds, name in record.reader.references:
                    if not any(self._has(each, name) for each in kinds):
                        record.is_sound = False
                        self._note_missing(record, place, kinds, name)
        for change, author in self._needs:
            self.problems += [p._replace(code="need") for p in self._unmet_needs(change, author)]
        return {
            kind: FrozenDict({name: record.content for name, record in records.items()}, kind)
            for kind, records in self.records.items()
        }

    def _note_missing(self, user: Record, place: Place, kinds: tuple[str, ...], name: str) -> None:
        keys = [(kind, name) for kind in kinds]
        if self._unread.intersection(keys) or len(self.problems) > _ENOUGH:
            return  # its own problem has been noted
        removals = (self._removed[key] for key in keys if key in self._removed)
        author, _, removal = next(removals, (None, None, None))
        if removal is None or author in self._earlier[user.author]:
            self.problems.append(self._absence(place, kinds, name))
        elif not any((p.code, p.word) == ("needed", name) for p in self.problems):
            needer = f"{'.'.join(place.path[1:])} of '{user.content.plugin}'"
            problem = f"'{name}' is still needed by {needer}"
            self.problems.append(Problem(_up(removal), problem, "needed", name))

    def _unmet_needs(self, need: Change, author: str) -> Iterator[Problem]:
        """An entry that a plugin's code uses must be there, with one of the listed values."""
        try:
            wanted = table(need.fields, need.place)
            purpose = f", for {wanted.pop('for')}" if "for" in wanted else ""
            record = self.records[need.kind].get(need.id)
            if self._removal(*need.key):
                problem = f"'{author}' needs the {need.kind} '{need.id}'{purpose}; patch it instead"
                yield Problem(self._removed[need.key][-1], problem)
            elif record is None and need.key not in self._unread:
                yield self._absence(need.place, (need.kind,), need.id)
            for key, given in wanted.items() if record else ():
                choices = given if isinstance(given, list) else [given]
                allowed = [self._value(need.kind, key, each, need.place) for each in choices]
                if record and not any(getattr(record.content, f) == v for f, v in allowed):
                    values = " or ".join(json.dumps(each, default=str) for each in choices)
                    problem = f"'{author}' needs it to be {values}{purpose}"
                    yield Problem(record.place / key, problem)
        except PackError as error:
            yield from error.problems

    @property
    def lacks_only_cards(self) -> bool:
        """Whether all that could not be read is cards, on which other entries seldom depend."""
        return all(issubclass(self._defined.kinds[kind], CardKind) for kind, _ in self._unread)


def _up(place: Place, levels: int = 1) -> Place:
    return place._replace(path=place.path[:-levels])


def _rebased(old: Any, new: Any, onto: Any) -> Any:
    """Make in `onto` the changes that turn `old` into `new`. Where both differ, `new` wins."""
    if old == new or new == onto:
        return onto
    if _are_alike(old, new, onto):
        values = {key: _rebased(old.get(key), new.get(key), onto.get(key)) for key in onto | new}
        return {key: value for key, value in values.items() if value is not None}
    if _are_in_line(old, new) and _are_in_line(old, onto):
        return [*map(_rebased, old, new, onto, strict=False), *onto[len(old) :], *new[len(old) :]]
    return new


def _part(key: str) -> str:
    """Return the field of `Provenance` that tells of a key."""
    return "effect" if key in ("effects", "text") else "numbers"


def changed_keys(old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    """Return the keys in which two entries differ, apart from their provenance."""
    return {path[0] for path, _ in _differences(old, new)}


def provenance_kept(old: dict[str, Any], changed: set[str]) -> dict[str, Any]:
    """Return the provenance of each part of an entry in which none of its keys has `changed`."""
    lost = set(map(_part, changed - _LOOKS))
    return {part: word for part, word in old.get("provenance", {}).items() if part not in lost}


def _differences(
    old: Any, new: Any, path: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield each value of `new` that differs, with its path. One that has gone is None."""
    if _are_in_line(old, new):
        old, new = ({str(n): item for n, item in enumerate(each, 1)} for each in (old, new))
    if _are_alike(old, new):
        for key in sorted((old.keys() | new.keys()) - {"provenance"}):
            yield from _differences(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield path, new


def _are_in_line(old: Any, new: Any) -> bool:
    """Tell whether both are lists, and no item has gone or moved. Then a number names each."""
    is_whole = type(old) is type(new) is list and len(old) <= len(new)
    pairs = zip(old, new, strict=False) if is_whole else ()
    return is_whole and all(a == b or new.count(a) < old.count(a) for a, b in pairs)


def _are_alike(*values: Any) -> bool:
    """Tell whether all are tables, and of one effect if of any."""
    return all(type(v) is dict and v.get("effect") == values[0].get("effect") for v in values)


def _leaves(patch: dict[str, Any], place: Place) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yield each value that a patch sets, with its path in the entry."""
    for key, value in table(patch, place).items():
        if isinstance(value, dict) and value:
            yield from (((key, *path), leaf) for path, leaf in _leaves(value, place / key))
        elif key != "provenance":
            yield (key,), value


def _merged(old: Any, patch: Any, place: Place) -> Any:
    """Apply a patch. Tables merge, and a list is replaced unless a table names items by number."""
    if not isinstance(patch, dict):
        return patch
    patch = table(patch, place)
    if isinstance(old, dict):
        if "effect" in old and place.path[-1] != "provenance":
            # Another effect takes the old one's place, and keeps none of its keys.
            names = (slug(old["effect"]), old["effect"].rpartition(":")[2])
            if slug(str(patch.get("effect", old["effect"]))) not in names:
                return patch
            patch["effect"] = old["effect"]
        return old | {key: _merged(old.get(key), new, place / key) for key, new in patch.items()}
    if not (isinstance(old, list) and patch and all(key.isdecimal() for key in patch)):
        return patch
    items = list(old)
    for key, new in sorted(patch.items(), key=lambda pair: (len(pair[0]), pair[0])):
        is_whole = isinstance(new, str) or (isinstance(new, dict) and "effect" in new)
        if key == str(len(items) + 1) and is_whole:
            items.append(None)
        if len(key) > 6 or not 1 <= int(key) <= len(items):
            raise mistake(place, f"there is no item {key}; they run from 1 to {len(items)}")
        items[int(key) - 1] = _merged(items[int(key) - 1], new, place / key)
    return items
