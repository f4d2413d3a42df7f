"""One player over many hands: what is kept of each review, and what it all adds up to."""
