"""The game engine: walls, turns and claims, what each seat can see, records and matches."""
