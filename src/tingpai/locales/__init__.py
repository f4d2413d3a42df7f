"""Words for patterns and reasons, in each language."""
