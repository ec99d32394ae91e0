"""The checks of plugins that the core can run without. It calls these, and none is public."""

from ._auditor import Auditor as Auditor
from ._auditor import WrongAnswerError as WrongAnswerError
from ._auditor import cause_of as cause_of
from ._modules import check_import as check_import
from ._modules import check_modules as check_modules
from ._types import hints_of as hints_of
