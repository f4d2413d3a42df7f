"""A whole rule set as one short string, so that every hand can afford to carry its own."""

from __future__ import annotations

import binascii
import json
import zlib
from functools import lru_cache

from tingpai.errors import RulesError
from tingpai.records.drafts import parse_json
from tingpai.rules.files.checked import checked_rules_from_table
from tingpai.rules.model import Rules
from tingpai.rules.plain_data import rules_to_table

MAX_RULES_BYTES = 100_000


@lru_cache(maxsize=32)
def pack_rules(rules: Rules) -> str:
    """The table of every setting, as JSON, compressed with zlib, in base64."""
    text = json.dumps(rules_to_table(rules), separators=(",", ":"))
    return binascii.b2a_base64(zlib.compress(text.encode(), 9), newline=False).decode()


def unpack_rules(packed: object) -> Rules:
    if not isinstance(packed, str) or len(packed) > MAX_RULES_BYTES:
        raise RulesError("'settings' must hold the packed rules")
    return _unpack(packed)


@lru_cache(maxsize=32)
def _unpack(packed: str) -> Rules:
    inflater = zlib.decompressobj()
    try:
        text = inflater.decompress(binascii.a2b_base64(packed), MAX_RULES_BYTES).decode()
    except (ValueError, zlib.error):
        text = ""
    if not text or not inflater.eof:
        raise RulesError(
            "the packed rules are damaged, or exceed {most:,} bytes", most=MAX_RULES_BYTES
        )
    return checked_rules_from_table(parse_json(text))
