"""Finding plugins, putting them in order, and registering what they define with pluggy."""
