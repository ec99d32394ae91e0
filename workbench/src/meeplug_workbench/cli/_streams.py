"""Standard output that may fail, as a full disk or a closed pipe does."""

import contextlib
import errno
import io
import sys
from collections.abc import Iterator
from typing import Any

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is Windows's


class _Sink(io.FileIO):
    """Notes its first error, and drops whatever follows.

    Raising would stop a command before it has saved, or be blamed on a plugin that prints.
    """

    error: OSError | None = None

    def write(self, data: Any) -> int:
        if self.error is None:
            try:
                return super().write(data)
            except OSError as error:
                self.error = error
        return len(data)


def _guard(name: str) -> _Sink | None:
    """Put a sink under `sys.stdout` or `sys.stderr`, if that is this process's own file or pipe."""
    stream = getattr(sys, name)
    if stream is None or stream is not getattr(sys, f"__{name}__") or stream.isatty():
        return None
    sink = _Sink(stream.fileno(), "w", closefd=False)
    # Always buffered: under PYTHONUNBUFFERED, Python would not notice a write that is cut short.
    buffer = io.BufferedWriter(sink)
    text = io.TextIOWrapper(buffer, stream.encoding, stream.errors, line_buffering=True)
    setattr(sys, name, text)
    return sink


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    """Exit with 2 if output was lost. A reader that stops early, as `head` does, is no error."""
    _guard("stderr")
    sink, stdout = _guard("stdout"), sys.stdout
    try:
        yield
    finally:
        if sink is not None:
            stdout.flush()
            if sink.error is not None and sink.error.errno not in _CLOSED_PIPE:
                print(f"Error: cannot write the output: {sink.error.strerror}", file=sys.stderr)
                sys.exit(2)
