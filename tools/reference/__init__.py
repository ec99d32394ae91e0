"""The reference pages and the API record, read from the installed packages."""
