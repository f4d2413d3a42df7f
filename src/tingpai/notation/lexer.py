"""Cut a text into tiles, brackets and words, whatever mixture of scripts it uses."""

import re
from unicodedata import category

from tingpai.errors import NotationError, did_you_mean
from tingpai.messages import Message
from tingpai.notation.ambiguity import refuse_two_readings
from tingpai.notation.context import streak_at
from tingpai.notation.counts import count_at, write_out_counts
from tingpai.notation.dialects import Dialect, letter_meanings
from tingpai.notation.source import Source
from tingpai.notation.spellings import (
    BACK,
    DOTS,
    FLOWER_LETTERS,
    HONOUR_LETTERS,
    JOKER,
    SUIT_LETTERS,
    Row,
)
from tingpai.notation.tokens import Bracket, Mark, Number, Token, Value
from tingpai.notation.vocabulary import (
    AFTER,
    ENGLISH_WORDS,
    LONGEST_ASIAN_WORD,
    WORDS,
    Count,
    Meaning,
    Numeral,
    SuitWord,
)
from tingpai.tiles import COPIES, RANKS, Tile

_RED_FIVE = 0
_SEPARATORS = frozenset(",;:./\\|+-_=~&·•・、。‧–—〜")
_SIGNS: dict[str, Value] = {
    BACK: Mark.BACK,
    **dict.fromkeys("\"'`‘’“”「」", Mark.QUOTE),
    **{char: Bracket(char) for char in "[](){}"},
}
_CHUNK = re.compile("[A-Za-z0-9]+")
# E, N and P are nobody's suit, so before a number they stay tiles.
_CODES = re.compile("(?:[A-DF-MOQ-Z][0-9]++)++")
_CAPITAL_AFTER_DIGIT = re.compile("(?<=[0-9])[A-Z]")
_WORD = re.compile("([A-Za-z]+)(?:[ _-]++([A-Za-z]+))?")
_DRAGON_CODE = re.compile("[RGW]D")
_RED_SUFFIX = re.compile("(?<=5[mps])r(?![0-9rmps])")
_RANGE = re.compile("([1-9])[-~–—〜]([1-9])")
_SMALL_SUIT = re.compile("[0-9][mpsz]")
_PLAIN_CAPITAL_SUIT = re.compile("[0-9](?:[MZ]|[PS](?![ESWNCFP]))")


def tokenize(source: Source, dialect: Dialect, start: int, end: int) -> list[Token]:
    refuse_two_readings(source, start, end)
    return write_out_counts(source, _Lexer(source, dialect, start, end).run())


class _Lexer:
    def __init__(self, source: Source, dialect: Dialect, start: int, end: int) -> None:
        self.source = source
        self.text = source.text[:end]
        self.start = start
        self.dialect = dialect
        self.small_suits = {**SUIT_LETTERS, "z": dialect.z, "h": dialect.z}
        self.tokens: list[Token] = []
        self.apart = True
        # Numerals that wait for their suit, as (value, index, apart).
        self.numerals: list[tuple[int, int, bool]] = []
        self.flower_letters: set[str] = set()
        self.has_small_suits = bool(_SMALL_SUIT.search(self.text))
        self.has_capital_suits = dialect.capital_suits or bool(
            _PLAIN_CAPITAL_SUIT.search(self.text)
        )
        self._survey()

    def _survey(self) -> None:
        """See which capitals are suits, and where they come first: W1W2, but not EW1s or WWW1."""
        self.codes: dict[int, str] = {}
        self.has_english = False
        before: set[str] = set()
        after: set[str] = set()
        for match in _CHUNK.finditer(self.text, self.start):
            chunk, following = match[0], WORDS.get(self.text[match.end() : match.end() + 1])
            if _CODES.fullmatch(chunk) and not isinstance(following, SuitWord):
                self.codes[match.start()] = chunk
                before.update(chunk)
            elif chunk.lstrip("0123456789").lower() in WORDS:
                self.has_english = True
            else:
                after.update(_CAPITAL_AFTER_DIGIT.findall(chunk))
        self.leading, self.trailing = letter_meanings(self.dialect, before, after)

    def run(self) -> list[Token]:
        at = self.start
        while at < len(self.text):
            at += self._step(at)
        self._flush()
        return self.tokens

    def _step(self, at: int) -> int:
        """Read what starts here, and say how many characters it took."""
        char = self.text[at]
        if at in self.codes:
            return self._read_codes(at)
        if not self.numerals and (found := count_at(self.text, at) or streak_at(self.source, at)):
            self._emit(found[0], at)
            return found[1]
        if "0" <= char <= "9":
            self._numeral(int(char), at)
        elif char.isascii() and char.isalpha():
            return self._read_english(at) or self._read_letter(at)
        elif char in _SEPARATORS or char.isspace():
            self.apart = True
        elif char in _SIGNS:
            self._emit(_SIGNS[char], at)
        else:
            return self._read_asian(at)
        return 1

    def _read_codes(self, start: int) -> int:
        row: Row = ()
        letter = ""
        for at, char in enumerate(self.codes[start], start):
            if char.isalpha():
                letter = char
                row = self._settled(self.leading.get(letter), at)
            else:
                tile = self._tile(row, int(char), letter, at)
                self._emit(tile, at - 1 if self.text[at - 1] == letter else at)
        return len(self.codes[start])

    def _read_asian(self, at: int) -> int:
        for length in range(LONGEST_ASIAN_WORD, 0, -1):
            word = self.text[at : at + length]
            if word in WORDS:
                self._mean(WORDS[word], word, at)
                return len(word)
        char = self.text[at]
        if char == JOKER:
            raise self.source.error("jokers are not played in these rules", at)
        if category(char) in ("Nd", "No"):
            raise self.source.error(
                "{char!r} is not a tile's number; use the digits 1 to 9", at, char=char
            )
        raise self.source.error("{char!r} is not a tile", at, char=char)

    def _read_english(self, at: int) -> int:
        match = None if self._inside_word(at) else _WORD.match(self.text, at)
        if match is None:
            return 0
        for words, phrase in ((2, f"{match[1]} {match[2]}"), (1, match[1])):
            if match[words] and phrase.lower() in WORDS:
                self._mean(WORDS[phrase.lower()], phrase, at)
                return match.end(words) - at
        # Among English words, "a" is the article and not the plum.
        return 1 if match[1] == "a" and self.has_english else 0

    def _read_letter(self, at: int) -> int:
        letter = self.text[at]
        # These letters are tiles as well, so they are suits only when they touch a numeral.
        touching = bool(self.numerals) and not self.apart
        if _DRAGON_CODE.match(self.text, at):
            self._mean(WORDS[self.text[at : at + 2].lower()], letter, at)
            return 2
        if letter == "r":
            if not _RED_SUFFIX.match(self.text, at):
                self._numeral(_RED_FIVE, at)
        elif letter in "mpsz" or (touching and letter in self.small_suits):
            if not self.numerals and not self._repeats_dots(self.small_suits[letter], at):
                raise self._stray_letter(at)
            self._suit(self.small_suits[letter], letter, at)
        elif touching and letter in "MPSZ":
            self._check_capital_suit(at)
            self._suit(self.small_suits[letter.lower()], letter, at)
        elif touching and letter in self.trailing and letter != "F":
            self._suit(self._settled(self.trailing[letter], at), letter, at)
        elif letter in HONOUR_LETTERS:
            self._emit(HONOUR_LETTERS[letter], at)
        elif letter in FLOWER_LETTERS and not touching and letter not in self.flower_letters:
            self.flower_letters.add(letter)
            self._emit(FLOWER_LETTERS[letter], at)
        else:
            raise self._stray_letter(at)
        return 1

    def _check_capital_suit(self, at: int) -> None:
        letter, following = self.text[at], self.text[at + 1 : at + 2]
        if self.has_capital_suits or following not in HONOUR_LETTERS:
            return
        if following == letter or self.has_small_suits:
            suit, honour = (
                (Message("dots"), Message("the white dragon"))
                if letter == "P"
                else (Message("bamboo"), Message("South"))
            )
            raise self.source.error(
                "this {letter} may be the suit of {suit}, or {honour} after a missing suit; write "
                "{small} or use --notation mpsz for {suit}, or add the suit",
                at,
                letter=letter,
                suit=suit,
                honour=honour,
                small=letter.lower(),
            )

    def _mean(self, meaning: Meaning, word: str, at: int) -> None:
        if isinstance(meaning, Numeral):
            self._numeral(meaning.value, at)
        elif isinstance(meaning, SuitWord):
            if self.numerals or self._repeats_dots(meaning.row, at):
                self._suit(meaning.row, word, at)
            elif meaning.alone is not None:
                self._emit(meaning.alone, at)
            else:
                raise self.source.error("the suit {word!r} needs a number before it", at, word=word)
        elif isinstance(meaning, Count):
            self._count(meaning, word, at)
        elif meaning is not None:
            if isinstance(meaning, Tile) and meaning.is_honour and self._counts_honour(word):
                self._count(Count(1, (AFTER,)), word, at)
            self._emit(meaning, at)

    def _counts_honour(self, name: str) -> bool:
        """Whether a lone numeral is a count, as in "3 easts", and not a tile short of its suit."""
        if len(self.numerals) != 1 or (self.apart and not name.isascii()):
            return False
        value, at, apart = self.numerals[0]
        return 1 <= value <= COPIES and (apart or not self.text[at].isdigit())

    def _count(self, measure: Count, word: str, at: int) -> None:
        if not self.numerals and measure.copies == 1:
            raise self.source.error(
                "{word!r} needs a number before it, as in 三隻紅中", at, word=word
            )
        number, at, self.apart = self.numerals.pop() if self.numerals else (1, at, self.apart)
        if measure.copies > 1 and number != 1:
            raise self.source.error("count each pair or set by itself, as in 一對東 一對南", at)
        if not 1 <= number <= COPIES:
            raise self.source.error("a count of one tile is 1 to {most}", at, most=COPIES)
        self._emit(measure._replace(copies=number * measure.copies), at)

    def _repeats_dots(self, row: Row, at: int) -> bool:
        """Whether this suit only says again what circled digits have said."""
        if at == 0 or not "①" <= self.text[at - 1] <= "⑨":
            return False
        if row is not DOTS:
            raise self.source.error(
                "circled digits mean dots, but another suit follows them; "
                "use plain digits for that suit, or drop it for dots",
                at,
            )
        return True

    def _numeral(self, value: int, at: int) -> None:
        self.numerals.append((value, at, self.apart))
        self.apart = False

    def _suit(self, row: Row, name: str, at: int) -> None:
        span = _RANGE.match(self.text, self.numerals[0][1]) if len(self.numerals) == 2 else None
        if span and int(span[2]) - int(span[1]) > 1:
            raise self.source.error(
                "{text} may be two tiles or all from {first} to {last}; write each number, with "
                "no dash",
                span.start() + 1,
                text=span[0],
                first=span[1],
                last=span[2],
            )
        in_digits = [self.text[place] in "0123456789r" for _, place, _ in self.numerals]
        if len(set(in_digits)) > 1:
            raise self.source.error(
                "digits and number words meet here: they may share a suit, or the first may lack "
                "one; give each its own suit",
                self.numerals[in_digits.index(not in_digits[0])][1],
            )
        for value, place, apart in self.numerals:
            tile = self._tile(row, value, name, place)
            self.tokens.append(Token(tile, place, apart, in_run=len(self.numerals) > 1))
        self.numerals.clear()
        self.apart = False

    def _tile(self, row: Row, value: int, suit: str, at: int) -> Tile:
        # W0 and B0 are slips: only mpsz has red fives.
        if value == _RED_FIVE and suit.lower() in ("m", "p", "s") and len(row) == RANKS:
            value = 5
        if not 1 <= value <= len(row):
            raise self.source.error(
                "{suit} takes the numbers 1 to {most}", at, suit=suit, most=len(row)
            )
        return row[value - 1]

    def _settled(self, meaning: Row | str | None, at: int) -> Row:
        if meaning is None:
            raise self.source.error(
                "{text!r} is not a suit in this notation", at, text=self.text[at]
            )
        if isinstance(meaning, str):
            raise self.source.error(meaning, at)
        return meaning

    def _emit(self, value: Value, at: int) -> None:
        self._flush()
        self.tokens.append(Token(value, at, self.apart))
        self.apart = False

    def _flush(self) -> None:
        if self.numerals:
            _, at, apart = self.numerals[0]
            if self.text[at] == "r":
                raise self._stray_letter(at)
            digits = "".join(str(value) for value, _, _ in self.numerals)
            self.tokens.append(Token(Number(digits), at, apart))
            self.numerals.clear()

    def _inside_word(self, at: int) -> bool:
        return at > self.start and self.text[at - 1].isascii() and self.text[at - 1].isalpha()

    def _stray_letter(self, at: int) -> NotationError:
        letter, start = self.text[at], at
        while self._inside_word(start):
            start -= 1
        match = _WORD.match(self.text, start)
        word = match[1] if match else letter
        if word.lower() in ENGLISH_WORDS:
            phrase = next(known for known in WORDS if word.lower() in known.split())
            return self.source.error(
                "{word!r} is only part of a name, as in {phrase!r}", start, word=word, phrase=phrase
            )
        after_digit = self.text[start - 1 : start].isdigit() and word[0] in self.small_suits
        if 3 <= len(word) <= 20 and len(set(word)) > 2 and word[1:].islower() and not after_digit:
            hint = did_you_mean(word, ENGLISH_WORDS)
            if hint or not set(word) <= set("eswncfp"):
                return self.source.error(
                    "{word!r} is not a tile{hint}", start, word=word, hint=hint
                )
        if letter in "mpsz":
            problem = Message("the suit {letter!r} needs a number before it", letter=letter)
        elif letter in self.flower_letters and not self.numerals:
            problem = Message("the flower {letter!r} is written twice", letter=letter)
        elif self.numerals:
            problem = Message("{letter!r} is not a suit", letter=letter)
        else:
            problem = Message("{letter!r} is not a tile", letter=letter)
        if self.numerals:
            problem = Message(
                "{problem}; the suits are m, p, s and z, and case matters", problem=problem
            )
        elif letter.islower() and letter.upper() in HONOUR_LETTERS:
            problem = Message("{problem}; honours are the capitals E S W N C F P", problem=problem)
        return self.source.error(problem, at)
