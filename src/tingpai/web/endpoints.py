"""Makes plain calls fit for FastAPI. A request's schema comes from the call's own signature."""

from collections.abc import Callable, Iterable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any, Literal, get_type_hints
from urllib.parse import quote

from fastapi import Depends, Request, Response
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic_core import to_json

from tingpai.answers.question import SeatName, Words
from tingpai.app.calls import Download, Language, Text, Word
from tingpai.web.access import is_host

Call = Callable[..., Any]

_Count = Annotated[int, Field(ge=0, le=100)]
# A question takes whatever a person may type. The API takes less: by a field's name, or its type.
_NARROWER: dict[object, object] = {
    "rules": Annotated[Word, Field(description="A preset, or saved house rules.")],
    **dict.fromkeys(("seat", "round", "discarder"), SeatName | None),
    "flowers": Text | Annotated[int, Field(ge=0, le=8)] | None,
    "from_": Annotated[Literal["left", "across", "right"], Field(alias="from")],
    "bot": Literal["master", "search"] | None,
    "total": Word | int | None,
    "patterns": Text | Annotated[list[Word], Field(max_length=100)] | None,
    Words: Text,
    str | None: Text | None,
    int: _Count,
    int | None: _Count | None,
    bool: bool,
}


def endpoint(call: Call, status: int, for_guests: Call | None = None) -> Call:
    """The call's `question`, or else its keyword-only parameters, come in the request's body.

    A parameter named `data` is that body as it stands.
    """
    declared = signature(call, eval_str=True)
    in_address = [p for p in declared.parameters.values() if p.kind is not p.KEYWORD_ONLY]
    in_body = [p for p in declared.parameters.values() if p.kind is p.KEYWORD_ONLY]
    if data := declared.parameters.get("data"):
        in_address.remove(data)
        body = Annotated[bytes, Depends(_whole_body)]
        in_address.append(data.replace(kind=data.KEYWORD_ONLY, annotation=body))
    if question := declared.parameters.get("question"):
        in_address = [Parameter("lang", question.kind, default="en", annotation=Language)]
        in_body = list(_question_fields(question.annotation))

    @wraps(call)
    def route(body: Iterable[tuple[str, object]] = (), **values: Any) -> object:
        values.update(body)
        chosen = for_guests if for_guests and not is_host(values.pop("request")) else call
        answer = chosen(question.annotation(**values)) if question else chosen(**values)
        if isinstance(answer, Download):
            return _attachment(answer)
        headers = values["response"].headers if "response" in values else None
        if answer is None:
            return Response(status_code=status)
        return Response(to_json(answer), status, headers, "application/json")

    if for_guests:
        in_address.append(Parameter("request", Parameter.KEYWORD_ONLY, annotation=Request))
    if in_body:
        model = _model(call.__name__.title().replace("_", "") + "Request", in_body)
        in_address.append(Parameter("body", Parameter.KEYWORD_ONLY, annotation=model))
    gives = Response if declared.return_annotation is Download else declared.return_annotation
    route.__signature__ = declared.replace(parameters=in_address, return_annotation=gives)  # type: ignore[attr-defined]
    return route


async def _whole_body(request: Request) -> bytes:
    return await request.body()


def _question_fields(kind: type) -> Iterable[Parameter]:
    types = get_type_hints(kind)
    for name, field in signature(kind).parameters.items():
        if name not in ("lang", "style"):
            narrower = _NARROWER.get(name) or _NARROWER[types[name]]
            is_needed = name == "hand" and "total" not in types
            yield field.replace(
                annotation=narrower, default=field.empty if is_needed else field.default
            )


def _model(name: str, parameters: Iterable[Parameter]) -> type[BaseModel]:
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is each.empty else each.default)
        for each in parameters
    }
    return create_model(name, __config__=ConfigDict(extra="forbid"), **fields)


def _attachment(file: Download) -> Response:
    escaped = quote(file.name, safe="")
    saved_as = f'filename="{escaped}"' if escaped == file.name else f"filename*=utf-8''{escaped}"
    headers = {"Content-Disposition": f"attachment; {saved_as}"}
    return Response(file.data, 200, headers, file.media_type)
