"""The address of each call."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from tingpai.app.analysis import Hands
from tingpai.app.calls import Language, Skip
from tingpai.app.drills import Drills
from tingpai.app.games import Games
from tingpai.app.judges import Judges
from tingpai.app.reference import GatesPage, gates_page, words
from tingpai.app.reviews import RecordSummary, Reviews
from tingpai.app.rule_sets import RuleSets
from tingpai.app.store import Store
from tingpai.web.endpoints import Call, endpoint

API = "/api/v1"
_TAGS: dict[type, str] = {Hands: "Hands", Games: "Games", Reviews: "Records", Drills: "Drills"}
_FILE = {
    "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
}
_DOWNLOAD: dict[str, Any] = {"response_class": Response, "responses": {200: _FILE}}


def add_routes(api: APIRouter, store: Store, described: bool = False) -> None:
    """Only `described` routes state the types of their answers."""
    untyped: dict[str, Any] = {} if described else {"response_model": None}
    hands, games, reviews = Hands(store), Games(store), Reviews(store)
    drills, rule_sets, judges = Drills(store), RuleSets(store), Judges(store)

    def add(route: str, call: Call, status: int = 200, **details: Any) -> None:
        method, path = route.split()
        tag = _TAGS.get(type(getattr(call, "__self__", None)), "Reference")
        details |= {"methods": [method], "status_code": status, "tags": [tag], **untyped}
        api.add_api_route(API + path, endpoint(call, status), **details)

    add("POST /score", hands.score)
    add("POST /waits", hands.waits)
    add("POST /advise", hands.advise)
    add("POST /analysis", hands.analyse)
    add("POST /games", games.start_game, 201)
    add("GET /games", games.list_games)
    add("GET /games/{game}", games.show_game)
    add("DELETE /games/{game}", games.delete_game, 204)
    add("POST /games/{game}/moves", games.play_move)
    add("POST /games/{game}/undo", games.undo_move)
    add("POST /games/{game}/next", games.next_hand)
    add("GET /games/{game}/advice", games.ask_coach)
    add("GET /records", reviews.list_records)
    add("GET /records/{record}", reviews.show_record)
    add("GET /records/{record}/file", reviews.download_record, **_DOWNLOAD)
    add("GET /records/{record}/hands/{number}", reviews.review_hand)
    add("GET /records/{record}/hands/{number}/page", reviews.download_review, **_DOWNLOAD)
    add("GET /drills/{kind}/{number}", drills.show_drill)
    add("POST /drills/{kind}/{number}", drills.answer_drill)
    add("GET /rule-sets", rule_sets.list_rule_sets)
    add("GET /rules", rule_sets.show_rules)
    add("POST /house-rules", rule_sets.save_house_rules, 201)
    add("DELETE /house-rules", rule_sets.delete_house_rules, 204)
    add("GET /house-rules/file", rule_sets.download_house_rules, **_DOWNLOAD)
    add("GET /judges", judges.show_judge)
    add("POST /judges", judges.train_judge, 202)
    add("GET /words", words)
    add("GET /census", census)

    @api.post(
        f"{API}/records",
        status_code=201,
        tags=["Records"],
        openapi_extra={"requestBody": _FILE},
        **untyped,
    )
    async def upload_record(
        request: Request, lang: Language = "en", name: Annotated[str, Query(max_length=255)] = ""
    ) -> RecordSummary:
        """The body is a file in any format that `tingpai replay` reads, to be listed as `name`.

        It keeps 500 hands at most.
        """
        return await run_in_threadpool(reviews.upload_record, await request.body(), name, lang)


def census(
    tiles: Literal["1", "4", "7", "10", "13", "16"] = "13",
    gates: Annotated[int | None, Query(ge=1, le=9)] = None,
    waits: Annotated[str | None, Query(pattern="^[1-9]{1,9}$")] = None,
    skip: Skip = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> GatesPage:
    """One-suit hands by their number of winning tiles; and those of one class, or of one wait."""
    return gates_page(int(tiles), gates, waits, skip, limit)
