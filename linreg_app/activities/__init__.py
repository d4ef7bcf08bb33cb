"""Assignments, hand-ins and their goals."""
