"""The insides of the reader: bytes to a grid of cells, its header and body, and each column's values."""
