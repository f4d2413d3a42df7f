"""The words of each language, in gettext catalogues, and the calls that look them up."""
