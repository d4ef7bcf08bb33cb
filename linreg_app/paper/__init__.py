"""A step as it is worked on paper."""
