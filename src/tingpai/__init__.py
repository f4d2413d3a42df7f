"""An engine, coach and AI for Chinese-family mahjong."""
