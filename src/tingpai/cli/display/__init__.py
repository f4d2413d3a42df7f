"""Answers drawn for a terminal. Importing any of this loads rich, which JSON never needs."""
