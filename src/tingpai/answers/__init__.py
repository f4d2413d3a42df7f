"""Questions as users ask them, and their answers as JSON data. Nothing here knows a terminal."""
