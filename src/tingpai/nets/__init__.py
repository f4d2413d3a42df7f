"""What networks see and choose, and inference without torch."""
