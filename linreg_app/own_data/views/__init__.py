"""The dialog and the table for own data."""
