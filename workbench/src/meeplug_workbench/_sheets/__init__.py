"""Writing a pack as a spreadsheet. The core reads one."""

from .rows import Row, as_csv, rows_of

__all__ = ["Row", "as_csv", "rows_of"]
