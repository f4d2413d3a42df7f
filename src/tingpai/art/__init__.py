"""Pictures of the tiles. The characters are outlines from Noto Serif CJK: see OFL.txt."""
