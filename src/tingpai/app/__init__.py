"""What the pages ask for, as plain calls on a store. Nothing here knows HTTP or a terminal.

A call returns a typed answer, or raises TingpaiError. The web API serves each as it stands: its
docstring, its parameters with their bounds, and its answer's type make the route's schema.
"""
