"""Questions as users ask them, and their answers as JSON data. Nothing here knows a terminal.

Each answer is one TypedDict, beside its builder: `--json` prints it, and it is the API's schema.
TypedDict comes from typing_extensions, since before Python 3.12 pydantic reads no other.
"""
