"""Rules that come from outside: house-rule files, and the tables that records carry."""
