"""The app with no server: the same calls, made from a browser's worker. See docs/site.md."""
