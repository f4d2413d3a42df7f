"""The way to a legal win: distance, search, and advice with its reasons."""
