"""Content from data files: reading each as typed entries, and merging them in order."""
