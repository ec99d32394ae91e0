"""meeplug where there is no Python: packed for Pyodide, and as a static site."""
