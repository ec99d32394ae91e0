"""The log, explanations, and what else a person is told. `Game` calls these; none is public."""

from ._attempts import attempts as attempts
from ._log import log as log
from ._offers import offer as offer
from ._offers import prompt as prompt
from ._pages import record_texts as record_texts
from ._pages import restore_record as restore_record
from ._past import at_line as at_line
from ._pieces import gauges_of as gauges_of
from ._questions import explain as explain
from ._questions import questions as questions
from ._replay import replayed as replayed
