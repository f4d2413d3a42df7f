"""Trains `master` by self-play. docs/master.md gives the method."""
