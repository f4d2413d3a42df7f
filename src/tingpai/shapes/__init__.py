"""Readings of a hand, shanten and waits. Nothing here knows any scoring."""
