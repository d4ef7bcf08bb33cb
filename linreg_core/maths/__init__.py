"""Gradient descent for linear regression, in NumPy alone.

Read `textbook` first: it is the whole idea, and the code that runs. Then `optimizers` (which way to
step), `schedules` (how far), `losses`, `scaling` and `stopping`. The rest makes those fast, accurate
and able to explain themselves.
"""
