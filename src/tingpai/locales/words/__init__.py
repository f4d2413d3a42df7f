"""Tables of words. Each entry runs English, Simplified Chinese, Traditional Chinese, Korean.

Only the names of Korean patterns have the fourth.
"""

Words = dict[str, tuple[str, ...]]
