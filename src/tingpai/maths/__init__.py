"""The census of hands and the odds of drawing, in exact integers and fractions."""
