"""Reviews of recorded hands, and exercises."""
