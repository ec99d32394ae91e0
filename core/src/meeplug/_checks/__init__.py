"""The costly checks of what plugins answer: for `verify`, scenarios, and finding a culprit."""
