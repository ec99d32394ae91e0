"""The `meeplug` command and the adapters. It names no game."""

__all__: list[str] = []
