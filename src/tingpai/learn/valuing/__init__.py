"""Trains the value network by self-play, with NumPy alone. docs/judge.md gives the method."""
