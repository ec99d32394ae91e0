"""The vocabulary from which cards, upgrades, dial rewards and powers are composed.

An effect's `source` is a card, a figure or a power's sheet: "you" is its owner, "here" its region.
"""
