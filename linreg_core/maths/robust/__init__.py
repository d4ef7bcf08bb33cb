"""Absolute error and Huber loss, which have no formula for their best fit. Imported only when one is chosen."""
