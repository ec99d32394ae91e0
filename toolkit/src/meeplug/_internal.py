"""All that the toolkit imports from the core, beyond its public names.

The toolkit is released with the core and pinned to its version. So it may use these names, and the
attributes of `Game` and `Rules` that begin with an underscore. They may change in any release, and
no plugin or program should use them. The kit does not.
"""

from meeplug._engine import history, loop
from meeplug._engine.actions import Syntax
from meeplug._engine.culprits import author_of
from meeplug._engine.history import History, Prelude
from meeplug._engine.menus import base_price
from meeplug._engine.phases import end_phase, next_round, resolve_effect, seat_part
from meeplug._engine.prompts import (
    ChooseNumber,
    Options,
    Question,
    Skip,
    question_in,
    seal,
    unseal,
    waiting_question,
    waiting_turn,
)
from meeplug._engine.serialize import as_written, plain, plain_piece, plain_state, plain_step
from meeplug._explain import amount_of, answers_to, explain_price, explain_query, piece_name
from meeplug._hooks.answers import Active, Provider, RawAnswer, jsonable, listed, shown
from meeplug._hooks.dispatch import Observer
from meeplug._hooks.spec import Arguments, Spec
from meeplug._load import resolved
from meeplug._model.chance import MASK
from meeplug._model.content import FrozenDict, Tables
from meeplug._model.contributions import Situation
from meeplug._model.errors import (
    FAILURES,
    Culprit,
    EndlessError,
    MisspeltError,
    OutsideStateError,
    Place,
    Problem,
    UnsavableError,
    blaming,
    mistake,
)
from meeplug._model.marks import PROJECT, marked_methods, marks_of, signature_of, type_hints
from meeplug._model.names import class_slug, quoted, titled
from meeplug._model.pieces import Source, content_key
from meeplug._model.state import ALL, FACE_DOWN, Flow, PileKey, State, Trace, linked
from meeplug._model.steps import replaced, steps_in, values_in
from meeplug._packs.merge import USUAL_KEYS, changed_keys, provenance_kept
from meeplug._packs.pack import (
    GUARDS,
    SHEET_SUFFIXES,
    UNLESS_NEW,
    Change,
    Header,
    content_of,
    data_files,
    is_stored,
    opened,
)
from meeplug._packs.reader import (
    COUNT,
    MAX_LIST,
    MAX_TEXT,
    Cell,
    Reader,
    boolean,
    keys_of,
    number,
    table,
    text,
)
from meeplug._packs.toml import MAX_BYTES, MAX_DEPTH, MAX_ITEMS, decoded, parsed, read_bytes
from meeplug._plugins import discovery, seating, selection
from meeplug._plugins.discovery import TESTS, Plugin, installed_ids, python_files
from meeplug._plugins.scanning import members
from meeplug._rules import Selection
from meeplug._view import slot_views
from meeplug.saves import plain_packs, rules_named, with_versions
from meeplug.saves._state import DAMAGE, argument_from, field_from, stored_state, structured
