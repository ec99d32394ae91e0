"""The board: where each area lies, and how it is drawn. The page, print and `show` share it."""
