"""Rule sets as frozen values, and the scorer that applies them."""
