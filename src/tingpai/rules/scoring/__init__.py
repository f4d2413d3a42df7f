"""The compiled scorer: it finds patterns, applies the exclusions, and keeps the best reading."""
