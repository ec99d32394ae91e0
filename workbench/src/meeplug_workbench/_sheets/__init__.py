"""Writing a pack as a spreadsheet. The core reads one."""
