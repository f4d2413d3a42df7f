"""Legal distance and targets: the compiled kernel. It knows no words and no networks."""
