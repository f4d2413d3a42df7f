"""Waits, choices, plans and reasons as data, from the search and the judge."""
