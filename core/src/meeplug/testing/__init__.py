"""Tools for plugin authors: the conformance checks, and a pytest plugin."""
