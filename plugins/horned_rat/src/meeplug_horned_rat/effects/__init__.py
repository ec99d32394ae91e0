"""The effects that the Morrslieb and expert cards need beyond Old World's vocabulary."""
