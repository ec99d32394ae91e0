"""`meeplug print`."""

import contextlib
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from attrs import frozen

import meeplug
from meeplug import Rules
from meeplug.packs import catalogue, unzipped

from .._board.pictures import BOARD, Gallery
from .._changes import Key, between
from .._folders import Pictures, folders_of
from .._print import PrintError, paper, wording
from . import _files, _versions
from ._filters import Entry, Filters, filter_options, seat_of
from ._output import counted, plugins_muted, say, warn
from ._selection import Selection, selection_arguments

if TYPE_CHECKING:
    from .._print.components import Components
    from .._print.press import Press

_NAMED = 10  # characters that the fonts lack
_CARD, _TILE = "63x88", "36x36"
_DPI, _LEAST_DPI, _MOST_DPI = 300, 72, 1200


@frozen
class _Wanted:
    pdf: str | None
    images: Path | None
    bleed: float
    dpi: int | None
    tts: Path | None
    base_url: str | None
    size: str | None
    paper: str
    backs: bool
    template: Path | None


def _write_template(context: click.Context, _: click.Parameter, file: str | None) -> None:
    if file is not None:
        template = Path(paper.__file__).with_name("templates") / "cards.typ"
        _files.write_bytes(file, _files.TEMPLATE, template.read_bytes())
        say(f"Wrote {file}. Edit it, then print with: --template {_files.typed(file)}")
        context.exit()


@click.command("print")
@selection_arguments
@filter_options
@_versions.from_option
@_versions.to_option
@click.option("--pdf", metavar="FILE", help="Write cards, sheets, tokens and rules for paper.")
@click.option("--images", type=Path, metavar="FOLDER", help="Write a PNG of each card and back.")
@click.option(
    "--bleed", default=0.0, metavar="MM", help=f"Art beyond the cut, up to {paper.MAX_BLEED} mm."
)
@click.option(
    "--dpi",
    type=click.IntRange(_LEAST_DPI, _MOST_DPI),
    metavar="N",
    help=f"The resolution of --images. The default is {_DPI}.",
)
@click.option("--tts", type=Path, metavar="FOLDER", help="Write decks for Tabletop Simulator.")
@click.option("--base-url", metavar="URL", help="Where you will host the images of --tts.")
@click.option("--size", metavar="WxH", help=f"A card's size in mm: {_CARD}, or {_TILE} for tiles.")
@click.option("--paper", type=click.Choice(paper.PAPERS, case_sensitive=False), default="a4")
@click.option("--backs", is_flag=True, help="Follow each page of cards with their backs.")
@click.option("--template", type=Path, metavar="FILE", help="Your own look for the cards.")
@click.option(
    "--write-template",
    metavar="FILE",
    is_eager=True,
    expose_value=False,
    callback=_write_template,
    help="Write the usual template, to edit, and do nothing else.",
)
def command(
    selection: Selection, filters: Filters, old: tuple[str, ...], new: tuple[str, ...], **given: Any
) -> None:
    """Make cards and sheets for paper, a print shop or Tabletop Simulator.

    With --from and --to, it takes only what is new or has changed.
    """
    from .._print import images, press  # not for `meeplug --help`, which imports every command
    from .._print.components import RULES, Components

    wanted = _Wanted(**given)
    _check(wanted)
    with plugins_muted():
        before, rules = (
            _versions.load(selection, old, new) if old or new else (None, selection.load())
        )
        entries = filters.entries(selection, rules, with_seat=True)
        folders = _folders(rules, (*selection.expansions, *new), wanted.template)
        pictures, labels = Pictures(folders), wording.Labels(folders)
        redrawn = set[Key]()
        if before is not None:
            earlier = _folders(before, (*selection.expansions, *old), wanted.template)
            then, now = _looks(before, earlier, wanted), _looks(rules, folders, wanted)
            redrawn = {key for key in now if now[key] != then.get(key)}
            with contextlib.suppress(meeplug.SelectionError):  # it may name what is new
                # A card that a pack no longer changes is no longer that pack's.
                matched = [*entries, *filters.entries(selection, before, with_seat=True)]
                keys = {(entry["kind"], entry["id"]) for entry in matched}
                entries = [e for e in catalogue(rules) if (e["kind"], e["id"]) in keys]
            entries = _changed(entries, before, rules, redrawn)
        components = Components(rules, entries, pictures, labels)
        components.authors |= {name for kind, name in redrawn if kind == RULES}
        data = _data(rules, components, Gallery(rules, folders), wanted)
        marked = wording.marked(components.texts(), pictures)
    known = {meeplug.slug(name) for entry in rules.entries() for name in (entry.id, entry.title)}
    known |= {BOARD, *(Path(path).stem for path in pictures.used)}  # these are named for no entry
    warn([*pictures.passed_over(known), *labels.unmatched()])
    advice = "is too long to be read in a number's disc; give it a shorter one in labels.toml"
    warn(f"the label {label!r} {advice}" for label in components.long_labels())
    if wanted.pdf or wanted.images:
        warn(images.blurred(data, pictures.used))
    if blanks := [entry["title"] for entry in entries if entry["words_only"] and entry["copies"]]:
        say(f"Note: with words but no effect, these play as blanks: {', '.join(blanks)}.")
    with press.opened(pictures.used, folders, wanted.template, marked) as ready:
        template = meeplug.Pack.read(wanted.template).text if wanted.template else ""
        warn(press.idle_rules(template))
        _warn_of_letters(ready, data | {"template": {"title": "your template", "text": template}})
        if wanted.images:
            _write_images(ready, data, wanted.images, wanted.dpi or _DPI)
        if wanted.pdf:
            _write_pdf(ready, data, wanted.pdf)
        if wanted.tts:
            _write_decks(ready, data, wanted.tts, wanted.base_url)
        warn(sorted(ready.warnings))


def _check(wanted: _Wanted) -> None:
    if not (wanted.pdf or wanted.images or wanted.tts):
        raise click.UsageError("say what to write: --pdf FILE, --images FOLDER or --tts FOLDER")
    if wanted.dpi and not wanted.images:
        raise click.UsageError("--dpi goes with --images")
    if wanted.bleed and not (wanted.pdf or wanted.images):
        raise click.UsageError("--bleed goes with --pdf or --images")
    if wanted.base_url and not (wanted.tts and re.fullmatch(r"https?://[^\s?#]+", wanted.base_url)):
        raise click.UsageError("--base-url goes with --tts, and is like https://example.org/cards/")
    paper.layout(wanted.paper, paper.card_size(wanted.size or _CARD, wanted.bleed))
    if wanted.pdf:
        _files.check(wanted.pdf, _files.PDF)


def _looks(rules: Rules, folders: list[Path], wanted: _Wanted) -> dict[Key, Any]:
    from .._print.components import Components

    whole = Components(rules, catalogue(rules), Pictures(folders), wording.Labels(folders))
    return whole.looks(with_backs=bool(wanted.backs or wanted.images or wanted.tts))


def _changed(entries: list[Entry], before: Rules, after: Rules, redrawn: set[Key]) -> list[Entry]:
    """Of a card that only has more copies, those are enough. A seat's sheet is printed whole."""
    changes = between(before, after)
    copies = {(each.kind, each.id): each.copies for each in changes.added + changes.changed}
    for each in changes.changed:
        if [field.field for field in each.fields] == ["copies"] and each.text == each.old_text:
            copies[each.kind, each.id] = max(each.copies - each.fields[0].old, 0)
    copies |= {(e.kind, e.id): e.copies for e in after.entries() if (e.kind, e.id) in redrawn}
    cards = {entry.kind for entry in after.entries() if isinstance(entry, meeplug.CardKind)}
    keys = [(e, (e["kind"], e["id"])) for e in entries]
    sheets = {seat_of(e) for e, key in keys if key in copies and e["kind"] not in cards} - {None}
    return [
        entry | {"copies": copies.get(key, 0)}
        for entry, key in keys
        if copies.get(key) or seat_of(entry) in sheets
    ]


def _folders(rules: Rules, given: tuple[str, ...], template: Path | None) -> list[Path]:
    installed = {each.id: each.file for each in meeplug.installed() if each.file}
    files = [Path(installed.get(meeplug.slug(each), each)) for each in given]
    packs = [file for file in files if file.is_file() and file.suffix != ".py"]
    sources = [unzipped(Path(meeplug.Pack.read(file).name)) for file in packs]
    return folders_of(rules, [*sources, template] if template else sources)


def _data(
    rules: Rules, components: Components, gallery: Gallery, wanted: _Wanted
) -> dict[str, Any]:
    parts = {
        "decks": components.decks(),
        "sheets": components.sheets(),
        "maps": components.maps(gallery),
        "tokens": components.tokens(),
        "rules": components.rules(),
    }
    needs_cards = wanted.tts or wanted.images
    if not any(parts.values()) or (needs_cards and not parts["decks"]):
        raise PrintError(f"there is {'no card' if needs_cards else 'nothing'} to print")
    cards = [card for deck in components.decks() for card in deck["cards"]]
    usual = _TILE if all(card["tile"] for card in cards) else _CARD
    size = paper.card_size(wanted.size or usual, wanted.bleed)
    last = [*rules.plugins.values(), *rules.packs.values()][-1]
    sizes = {"size": size, "paper": paper.layout(wanted.paper, size)}
    return parts | sizes | {"id": last.id, "title": last.title, "backs": wanted.backs}


def _warn_of_letters(press: Press, data: dict[str, Any]) -> None:
    lacking = press.lacking(json.dumps(data, ensure_ascii=False))
    for letter in lacking[:_NAMED]:
        name = f"{letter} (U+{ord(letter[0]):04X} {unicodedata.name(letter[0], '')}".strip()
        say(f"Warning: no font has {name}), in {next(_holders(data, letter), 'an id')}.", err=True)
    if lacking:
        more = f"{counted(len(lacking), 'character')} will print as a box"
        say(f"{more}. Put a font that has them in `fonts`, beside the pack.", err=True)


def _holders(value: Any, letter: str, title: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for item in value.values():
            yield from _holders(item, letter, value.get("title", title))
    elif isinstance(value, (list, tuple)):
        for item in value:
            yield from _holders(item, letter, title)
    elif letter in str(value):
        yield repr(title[:60])


def _write_pdf(press: Press, data: dict[str, Any], file: str) -> None:
    _files.write_bytes(file, _files.PDF, press.pdf(data))
    counts = {
        "card": sum(card["copies"] for deck in data["decks"] for card in deck["cards"]),
        "seat sheet": len(data["sheets"]),
        "map": len(data["maps"]),
        "token": sum(token["copies"] for token in data["tokens"]),
        "rules sheet": len(data["rules"]),
    }
    say(f"Wrote {file}: {', '.join(counted(n, what) for what, n in counts.items() if n)}.")
    sides = ", on both sides, turning on the long edge" if data["backs"] else ""
    say(f"Print it at its actual size (100%){sides}.")


def _write_all(folder: Path, files: dict[str, bytes], sort: Callable[[str], _files.Sort]) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PrintError(f"{folder}: cannot make the folder: {error.strerror}") from None
    for name in files:  # so that a refusal leaves no half of a deck
        _files.check(folder / name, sort(name))
    for name, content in files.items():
        _files.write_bytes(folder / name, sort(name), content)


def _write_images(press: Press, data: dict[str, Any], folder: Path, dpi: int) -> None:
    from .._print import images

    ours = _files.Sort("card image by meeplug", lambda path: images.SIGNATURE in path.read_bytes())
    files = images.files(press, data, dpi)
    _write_all(folder, files, lambda name: ours)
    backs = len(data["decks"])
    counts = f"{counted(len(files) - backs, 'front')} and {counted(backs, 'back')}"
    say(f"Wrote {counts} to {folder}, at {dpi} dpi, with {data['size']['bleed']:g} mm of bleed.")


def _write_decks(press: Press, data: dict[str, Any], folder: Path, base_url: str | None) -> None:
    from .._print import tabletop

    local = f"file:///{folder.resolve().as_posix().lstrip('/')}"
    base = base_url.rstrip("/") if base_url else local
    files = tabletop.files(press, data["decks"], data["size"], data["id"], f"{base}/")
    _write_all(folder, files, lambda name: _files.IMAGE if name.endswith(".png") else _files.DECKS)
    say(f"Wrote {counted(len(data['decks']), 'deck')} to {folder}.")
    say(f"Copy {folder / [*files][-1]} into Tabletop Simulator's Saves/Saved Objects folder.")
    if base_url:
        say(f"Upload the folder's images to {base}/.")
    else:
        say("Only this computer will see the images. For friends, host them, and give --base-url.")
