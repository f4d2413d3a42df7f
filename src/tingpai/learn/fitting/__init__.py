"""Fits the search's own numbers to self-play. docs/advice.md gives the method."""
