"""Compares bots on duplicate walls, on every core."""
