"""The address of each call, and who may make it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from fastapi import APIRouter, Depends, Request, Response

from tingpai.app.analysis import Hands
from tingpai.app.backups import Backups
from tingpai.app.calls import Language, Word
from tingpai.app.changes import Sight
from tingpai.app.drills import Drills
from tingpai.app.friends import Friends, Player
from tingpai.app.games import Games
from tingpai.app.judges import Judges
from tingpai.app.progress import Progress
from tingpai.app.reference import census, courses, words
from tingpai.app.reviews import Reviews
from tingpai.app.rule_sets import RuleSets
from tingpai.app.sheets import Sheets
from tingpai.app.store import Store
from tingpai.app.tournaments import Tournaments, read_roster
from tingpai.web.access import Door, Rule, SeatKey, check, holds, is_anybody, is_host, is_seated
from tingpai.web.endpoints import Call, endpoint
from tingpai.web.guards import keep_keys
from tingpai.web.keys import Keys
from tingpai.web.pushing import pushed

API = "/api/v1"
_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}
_DOWNLOAD: dict[str, Any] = {"response_class": Response, "responses": {200: _FILE}}
_UPLOAD: dict[str, Any] = {"openapi_extra": {"requestBody": _FILE}}
_EVENTS: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/event-stream": {"schema": {"type": "string"}}}}},
}


class Routes:
    """Only `described` routes state the types of their answers."""

    def __init__(self, api: APIRouter, described: bool) -> None:
        self._api, self._described, self._tag = api, described, ""

    def add_all(self, store: Store, keys: Keys, lan_address: str | None) -> None:
        for tag, add in {
            "Hands": partial(self._tools, store),
            "Games": partial(self._games, Games(store)),
            "Records": partial(self._records, Reviews(store), Progress(store)),
            "Rules": partial(self._house_rules, RuleSets(store), Judges(store)),
            "Sheets": partial(self._sheets, Sheets(store), store),
            "Tournaments": partial(self._tournaments, Tournaments(store)),
            "Backups": partial(self._backups, Backups(store)),
            "Tables": partial(self._tables, Friends(store), store, keys),
            "Keys": partial(self._door, Door(store, keys, lan_address)),
        }.items():
            self._tag = tag
            add()

    def _raw(self, route: str, function: Call, rule: Rule, status: int = 200, **more: Any) -> None:
        def permit(request: Request) -> None:
            check(rule, request)

        method, path = route.split()
        more |= {} if self._described else {"response_model": None}
        self._api.add_api_route(
            API + path,
            function,
            methods=[method],
            status_code=status,
            tags=[self._tag],
            dependencies=[Depends(permit)] * (rule is not is_anybody),
            **more,
        )

    def _add(
        self, route: str, call: Call, rule: Rule = is_host, status: int = 200, **more: Any
    ) -> None:
        self._raw(route, endpoint(call, status), rule, status, **more)

    def _tools(self, store: Store) -> None:
        """These store nothing. A guest has them with the presets, and none of the host's files."""
        guests = Store(None)

        def add(route: str, calls: Callable[[Store], object], method: Call) -> None:
            own, lent = (getattr(calls(each), method.__name__) for each in (store, guests))
            self._raw(route, endpoint(own, 200, lent), is_anybody)

        add("POST /score", Hands, Hands.score)
        add("POST /waits", Hands, Hands.waits)
        add("POST /advise", Hands, Hands.advise)
        add("POST /analysis", Hands, Hands.analyse)
        add("GET /pad", Hands, Hands.pad)
        add("GET /drills/{kind}/{number}", Drills, Drills.show_drill)
        add("POST /drills/{kind}/{number}", Drills, Drills.answer_drill)
        add("GET /rule-sets", RuleSets, RuleSets.list_rule_sets)
        add("GET /rules", RuleSets, RuleSets.show_rules)
        self._add("GET /words", words, is_anybody)
        self._add("GET /courses", courses, is_anybody)
        self._add("GET /census", census, is_anybody)

    def _games(self, games: Games) -> None:
        self._add("POST /games", games.start_game, status=201)
        self._add("GET /games", games.list_games)
        self._add("GET /games/{game}", games.show_game)
        self._add("DELETE /games/{game}", games.delete_game, status=204)
        self._add("POST /games/{game}/moves", games.play_move)
        self._add("POST /games/{game}/undo", games.undo_move)
        self._add("POST /games/{game}/next", games.next_hand)
        self._add("GET /games/{game}/advice", games.ask_coach)

    def _records(self, reviews: Reviews, progress: Progress) -> None:
        self._add("GET /progress", progress.show_progress)
        self._add("POST /records", reviews.upload_record, status=201, **_UPLOAD)
        self._add("GET /records", reviews.list_records)
        self._add("GET /records/{record}", reviews.show_record)
        self._add("GET /records/{record}/file", reviews.download_record, **_DOWNLOAD)
        self._add("GET /records/{record}/hands/{number}", reviews.review_hand)
        self._add("GET /records/{record}/hands/{number}/page", reviews.download_review, **_DOWNLOAD)

    def _house_rules(self, rule_sets: RuleSets, judges: Judges) -> None:
        self._add("POST /house-rules", rule_sets.save_house_rules, status=201)
        self._add("DELETE /house-rules", rule_sets.delete_house_rules, status=204)
        self._add("GET /house-rules/file", rule_sets.download_house_rules, **_DOWNLOAD)
        self._add("GET /judges", judges.show_judge)
        self._add("POST /judges", judges.train_judge, status=202)

    def _sheets(self, sheets: Sheets, store: Store) -> None:
        async def watch_sheet(sheet: str, lang: Language = "en") -> Response:
            """The sheet, and again whenever it changes."""
            return await pushed(store.changes, sheet, partial(sheets.watch_sheet, sheet, lang))

        invited = holds("sheet")
        self._add("POST /sheets", sheets.start_sheet, status=201)
        self._add("GET /sheets", sheets.list_sheets)
        self._add("DELETE /sheets/{sheet}", sheets.delete_sheet, status=204)
        self._add("GET /sheets/{sheet}", sheets.show_sheet, invited)
        self._add("POST /sheets/{sheet}", sheets.change_sheet, invited)
        self._raw("GET /sheets/{sheet}/events", watch_sheet, invited, **_EVENTS)
        self._add("GET /sheets/{sheet}/pad", sheets.sheet_pad, invited)
        self._add("GET /sheets/{sheet}/file", sheets.download_sheet, invited, **_DOWNLOAD)
        self._add("POST /sheets/{sheet}/trial", sheets.try_entry, invited)
        self._add("POST /sheets/{sheet}/entries", sheets.add_entry, invited)
        self._add("POST /sheets/{sheet}/entries/{old}", sheets.correct_entry, invited)

    def _tournaments(self, events: Tournaments) -> None:
        one, invited = "/tournaments/{tournament}", holds("tournament")
        self._add("POST /rosters", read_roster, **_UPLOAD)
        self._add("POST /tournaments", events.start_tournament, status=201)
        self._add("GET /tournaments", events.list_tournaments)
        self._add(f"DELETE {one}", events.delete_tournament, status=204)
        self._add(f"POST {one}/rounds", events.add_rounds)
        self._add(f"DELETE {one}/rounds/last", events.drop_round)
        self._add(f"GET {one}", events.show_tournament, invited)
        self._add(f"GET {one}/file", events.download_standings, invited, **_DOWNLOAD)

    def _backups(self, backups: Backups) -> None:
        self._add("GET /backup", backups.download_backup, **_DOWNLOAD)
        self._add("POST /backup", backups.restore_backup, **_UPLOAD)

    def _tables(self, friends: Friends, store: Store, keys: Keys) -> None:
        seat, invited, seated = "/tables/{table}/seats/{player}", holds("table"), is_seated(friends)

        def join_table(request: Request, response: Response, table: str, *, name: Word) -> SeatKey:
            """Take a free seat; or one's own again by its name, if it is lent to a bot.

            The answer's `key`, which is also set as a cookie, is the only one that opens the seat.
            """
            player, ticket = friends.join_table(table, name)
            key = keys.key_to(f"seat.{table}.{player}.{ticket}")
            keep_keys(request, response, key)
            return {"player": player, "key": key}

        async def watch_seat(
            request: Request, table: str, player: Player, lang: Language = "en"
        ) -> Response:
            """The seat's state, and again whenever it changes."""

            def look() -> Sight:
                check(seated, request)  # The seat may have changed hands since.
                return friends.watch_seat(table, player, lang)

            return await pushed(store.changes, table, look, f"{table}/{player}")

        self._add("POST /tables", friends.open_table, status=201)
        self._add("GET /tables", friends.list_tables)
        self._add("DELETE /tables/{table}", friends.delete_table, status=204)
        self._add("POST /tables/{table}/start", friends.start_table)
        self._add(f"POST {seat}/bot", friends.lend_seat)
        self._add("GET /tables/{table}", friends.show_table, invited)
        self._add("POST /tables/{table}/seats", join_table, invited, 201)
        self._add(f"GET {seat}", friends.show_seat, seated)
        self._raw(f"GET {seat}/events", watch_seat, seated, **_EVENTS)
        self._add(f"POST {seat}/moves", friends.play_at_table, seated)
        self._add(f"GET {seat}/advice", friends.hint_at_table, seated)
        self._add(f"GET {seat}/hands/{{number}}", friends.review_own_hand, seated)

    def _door(self, door: Door) -> None:
        self._add("GET /access", door.show_access, is_anybody)
        self._add("GET /invitations/{kind}", door.invite, is_anybody)
