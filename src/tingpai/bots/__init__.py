"""Players. Each is a small class: a view goes in, and an action comes out."""
