"""Score sheets. A change names one entry, so that two phones never write over each other's."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Annotated

from annotated_types import Len
from typing_extensions import TypedDict

from tingpai.answers.pad import PadDocument, pad_document
from tingpai.answers.sheet import (
    RowDocument,
    SheetDocument,
    row_document,
    sheet_csv,
    sheet_document,
)
from tingpai.app.calls import Calls, Download, Fault, Language, Limit, Skip, Word, listing
from tingpai.app.changes import Sight
from tingpai.app.folders import ConflictError
from tingpai.club.ledger import Ledger, enter, is_over, tried
from tingpai.club.sheet import Entry, EntryId, Sheet, Stake
from tingpai.club.stored import Name, Title
from tingpai.errors import TingpaiError
from tingpai.records.packed_rules import pack_rules

Names = Annotated[list[Name], Len(4, 4)]


class ShownSheet(SheetDocument):
    id: str


class SheetSummary(TypedDict):
    id: str
    title: str
    rules: str
    players: list[str]
    totals: list[int]
    hands: int
    is_over: bool


class Sheets(Calls):
    def start_sheet(
        self,
        lang: Language = "en",
        *,
        players: Names,
        rules: Word = "mcr",
        title: Title = "",
        stake: Stake = Decimal(0),
    ) -> ShownSheet:
        """The `players` run from East to North. `stake` is the money for a point."""
        settings = pack_rules(self._store.rules(rules))
        found = Sheet.checked(settings=settings, players=players, title=title, stake=stake)
        sheet, path = self._store.sheets.new()
        found.write(path)
        return self.show_sheet(sheet, lang)

    def list_sheets(
        self, skip: Skip = 0, limit: Limit = 20, lang: Language = "en"
    ) -> list[SheetSummary | Fault]:
        """The latest first, without those of tournaments."""
        return listing(self._store.sheets.names()[skip : skip + limit], self._summary, lang)

    def _summary(self, sheet: str) -> SheetSummary:
        found = self._read(sheet)
        ledger = Ledger.of(found)
        return {
            "id": sheet,
            "title": found.title,
            "rules": found.rules.name,
            "players": found.players,
            "totals": list(ledger.totals),
            "hands": ledger.hand_number - 1,
            "is_over": is_over(found, ledger),
        }

    def show_sheet(self, sheet: str, lang: Language = "en") -> ShownSheet:
        return {"id": sheet, **sheet_document(self._read(sheet), lang)}

    def watch_sheet(self, sheet: str, lang: Language = "en") -> Sight:
        """`tingpai sheet` may change the file too, so it is read again now and then."""
        return Sight(self.show_sheet(sheet, lang), 10)

    def sheet_pad(self, sheet: str, lang: Language = "en") -> PadDocument:
        return pad_document(self._read(sheet).rules, lang)

    def download_sheet(self, sheet: str, lang: Language = "en") -> Download:
        return Download(sheet_csv(self.show_sheet(sheet, lang), lang), f"{sheet}.csv", "text/csv")

    def delete_sheet(self, sheet: str) -> None:
        self._store.sheets.remove(sheet)
        self._store.changes.announce(sheet)

    def try_entry(
        self, sheet: str, lang: Language = "en", *, entry: Entry, place: EntryId | None = None
    ) -> RowDocument:
        """What an entry would come to, at the end or in another's `place`. Nothing is kept."""
        found = self._read(sheet)
        return row_document(found, tried(found, entry, _place_of(found, place)), lang)

    def add_entry(
        self,
        sheet: str,
        lang: Language = "en",
        *,
        entry: Entry,
        before: EntryId | None = None,
        revision: int | None = None,
    ) -> ShownSheet:
        """An entry whose `id` is there already is not added twice.

        With a `revision` it is refused if the sheet has changed since, as when another phone has
        entered the same hand.
        """
        with self._changing(sheet) as found:
            if all(each.id != entry.id for each in (*found.entries, *found.struck_out)):
                if revision not in (None, found.revision):
                    raise ConflictError(
                        "somebody else has just changed the sheet; look at it, and save again "
                        "if this is still needed"
                    )
                enter(found, entry, _place_of(found, before), True)
        return self.show_sheet(sheet, lang)

    def correct_entry(
        self, sheet: str, old: EntryId, lang: Language = "en", *, entry: Entry | None
    ) -> ShownSheet:
        """Put another entry, with an id of its own, in its place; or with null, strike it out."""
        with self._changing(sheet) as found:
            if entry is None:
                found.put(None, _place_of(found, old))
            elif entry.id == old:
                raise TingpaiError("a correction needs an id of its own")
            elif all(each.id != entry.id for each in found.entries):
                enter(found, entry, _place_of(found, old), False)
        return self.show_sheet(sheet, lang)

    def change_sheet(
        self,
        sheet: str,
        lang: Language = "en",
        *,
        players: Names | None = None,
        stake: Stake | None = None,
        stopped: bool | None = None,
    ) -> ShownSheet:
        """Mend the names or the stake, or stop the match early. A null changes nothing."""
        with self._changing(sheet) as found:
            found.players = Sheet.checked(settings="", players=players or found.players).players
            found.stake = found.stake if stake is None else stake
            found.stopped = found.stopped if stopped is None else stopped
        return self.show_sheet(sheet, lang)

    def _read(self, sheet: str) -> Sheet:
        return Sheet.read(self._store.sheet_file(sheet))

    @contextmanager
    def _changing(self, sheet: str) -> Iterator[Sheet]:
        with Sheet.changing(self._store.sheet_file(sheet)) as found:
            yield found
        self._store.changes.announce(sheet)


def _place_of(sheet: Sheet, entry: str | None) -> int:
    ids = [each.id for each in sheet.entries]
    if entry is not None and entry not in ids:
        raise ConflictError("somebody else has just corrected that entry; look at the sheet again")
    return len(ids) if entry is None else ids.index(entry)
