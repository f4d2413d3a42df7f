"""Seeded generators, and slow, obvious oracles that share no code with the package."""
