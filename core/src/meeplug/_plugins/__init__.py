"""Layer 4: finding plugins, putting them in order, and registering them with pluggy."""
