"""Lessons, assignments and hand-ins on the page."""
