"""Two small networks on top of the search: one reads the opponents, and one prices each choice."""
