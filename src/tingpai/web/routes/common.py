"""What the routes share."""

from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Query, Request, Response

from tingpai.answers.question import Document
from tingpai.errors import TingpaiError
from tingpai.web.hand_models import Language
from tingpai.web.store import Store


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Files = Annotated[Store, Depends(_store)]
Lang = Annotated[Language, Query(description="Of names and reasons.")]
Faulty = Annotated[bool, Query(description="List the files that cannot be used too, with why.")]


def encodable(text: str) -> str:
    """Records and file names may hold half a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def addressable(name: str) -> str:
    if name != encodable(name):
        raise TingpaiError(f"the name of the file {name} is not UTF-8; rename it")
    return name


def fault_document(name: str, error: object) -> Document:
    return {"id": encodable(name), "error": encodable(str(error))}


def download(text: str, name: str, kind: str = "application/octet-stream") -> Response:
    escaped = quote(name, safe="")
    saved_as = f'filename="{name}"' if escaped == name else f"filename*=utf-8''{escaped}"
    return Response(encodable(text), 200, {"Content-Disposition": f"attachment; {saved_as}"}, kind)
