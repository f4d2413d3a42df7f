"""What a club keeps of games played with real tiles: score sheets, tournaments and seasons."""
