"""Cards, sheets and tokens, for paper and for Tabletop Simulator. It needs the extra `print`."""
