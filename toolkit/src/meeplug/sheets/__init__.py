"""Reading packs from spreadsheets. `meeplug.Pack` calls this, and nothing here is public."""

from ._older import tables_as_stored as tables_as_stored
from ._sheets import sheet_in as sheet_in
from ._workbooks import as_text as as_text
from ._workbooks import is_workbook as is_workbook
