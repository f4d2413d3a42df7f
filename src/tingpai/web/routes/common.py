"""What every route is given."""

from typing import Annotated

from fastapi import Depends, Query, Request

from tingpai.web.hand_models import Language
from tingpai.web.store import Store


async def _store(request: Request) -> Store:
    store: Store = request.app.state.store
    return store


Files = Annotated[Store, Depends(_store)]
Lang = Annotated[Language, Query(description="Of names and reasons.")]
