"""Absolute error and Huber loss, whose best fit has no formula. Imported only when one is chosen."""
