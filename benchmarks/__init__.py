"""Speed, measured beside other programs in the same run. See docs/benchmarks.md.

Each module here that defines `run()`, which yields `Row`s, is a benchmark named after its file.
"""
