"""All that the lab says: its sentences in each language, verdicts, terms and letters."""
