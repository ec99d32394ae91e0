"""The part of a traceback that lies in plugins' own code."""

import sys
import traceback
from types import TracebackType

from meeplug import MeeplugError, PluginError

_NOT_PLUGINS = {"meeplug", "meeplug_workbench", "pluggy", "click", "attr", *sys.stdlib_module_names}
_MOST_FRAMES = 12


def own_frames(error: BaseException) -> str:
    """Return the traceback of the plugin's code behind an error. It is empty if there is none."""
    frames = [(each.tb_frame, each.tb_lineno) for each in _own(error)[-_MOST_FRAMES:]]
    return "".join(traceback.StackSummary.extract(iter(frames)).format()).rstrip("\n")


def debug(error: BaseException) -> None:
    """Open Python's debugger where a plugin raised the cause of an error, if one did."""
    import pdb

    if own := _own(error):
        own[-1].tb_next = None  # the debugger opens at the last frame
        pdb.post_mortem(own[0])


def _own(error: BaseException) -> list[TracebackType]:
    is_blamed = False
    while isinstance(error, MeeplugError) and error.__cause__ is not None:
        error, is_blamed = error.__cause__, isinstance(error, PluginError)
    if isinstance(error, MeeplugError) and not is_blamed:
        return []  # our own check has raised it, and whoever was running then need not be at fault
    found, link = [], error.__traceback__
    while link is not None:
        package = link.tb_frame.f_globals.get("__name__", "").partition(".")[0]
        if package not in _NOT_PLUGINS and not link.tb_frame.f_code.co_filename.startswith("<"):
            found.append(link)
        link = link.tb_next
    return found
