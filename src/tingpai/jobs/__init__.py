"""Shards of work on processes or Ray, and folders that resume. It knows no mahjong."""
