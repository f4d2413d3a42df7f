"""Every pattern that the scorer can find, listed in patterns.pxd. A rule set gives each its value.

A pattern's key in rule files and locales is its name in lower case.
"""
