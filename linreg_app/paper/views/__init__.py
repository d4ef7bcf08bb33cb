"""The worked step, its check and its code on the page."""
