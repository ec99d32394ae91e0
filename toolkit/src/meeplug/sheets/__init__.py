"""Reading packs from spreadsheets. The core calls these, and none is public."""

from ._cells import cell_value as cell_value
from ._cells import check_row as check_row
from ._older import tables_as_stored as tables_as_stored
from ._sheets import sheet_in as sheet_in
from ._workbooks import as_text as as_text
from ._workbooks import is_workbook as is_workbook
