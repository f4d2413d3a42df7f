"""The Botzone site: its protocol, its programs as bots, and our bots as its programs."""
