"""Numbers as people write and type them. Nothing here needs NumPy."""
