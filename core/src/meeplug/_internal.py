"""All that the toolkit uses of the core beyond its public names.

The toolkit is released with the core and pinned to its version, so these names may change in any
release. No plugin or program should import them.
"""

from . import _load
from ._checks.auditor import WrongAnswerError, names_used
from ._engine import loop
from ._engine.actions import Syntax, syntax_of
from ._engine.cards import visible
from ._engine.engine import Engine
from ._engine.history import History
from ._engine.phases import end_phase, next_round, seat_part
from ._engine.verbs import engine_of
from ._hooks.adjustments import shown
from ._hooks.answers import RawAnswer
from ._hooks.dispatch import ActiveProviders, Dispatcher, dispatcher_of
from ._hooks.spec import Spec
from ._load import resolved
from ._model.bots import Situation
from ._model.chance import MASK
from ._model.content import marked_methods
from ._model.display import descriptions
from ._model.errors import FAILURES
from ._model.names import class_slug, quoted
from ._model.state import ALL, PileKey, State, linked
from ._model.steps import replaced
from ._packs.cells import CURLY, FAILED, GUARDS, SUFFIXES, UNREADABLE, USUAL_HEADINGS, Cell
from ._packs.lines import Place
from ._packs.pack import Header, changes_in, content_of, data_files, manifest_of, opened
from ._packs.toml import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_ITEMS,
    decoded,
    is_toml,
    parsed,
    read_bytes,
    spelt_as_ids,
)
from ._packs.typed import (
    COUNT,
    MAX_LIST,
    MAX_TEXT,
    Reader,
    boolean,
    expect,
    fields_of,
    number,
    text,
)
from ._plugins import discovery, selection
from ._plugins.discovery import Plugin, installed_ids
from ._plugins.modules import contents, python_files
from ._plugins.scanning import members
from ._plugins.seating import seated
from ._present.hidden_cards import serial_of
from ._present.reasking import reasked
from ._present.record import entries_of, moment_of
from ._present.recorder import REMARK
from ._present.serialize import as_written, piece, plain, plain_argument, plain_state
from ._present.view import slot_views
from ._rules import selection_of
from .saves._files import rules_named
from .saves._packs import plain_packs, stored
from .saves._slots import field_from
from .saves._state import argument_from, stored_state
from .saves._structuring import DAMAGE, structured
