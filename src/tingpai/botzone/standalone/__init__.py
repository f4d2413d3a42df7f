"""The player that `botzone export` ships: Python 3.6, NumPy and MahjongGB, and nothing else.

It restates the little of the engine that one seat needs. tests/botzone/test_export.py ties the two.
"""
