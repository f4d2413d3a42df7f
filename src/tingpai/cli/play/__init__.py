"""A game in the terminal: reading moves, drawing the table, and keeping the record."""
