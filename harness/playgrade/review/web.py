"""What all of the routes do with a request and a response."""

from typing import TypeVar

import msgspec
from flask import Response, request

from playgrade.results.json import encode

Body = TypeVar("Body")


def is_blind() -> bool:
    """Whether the page that asks has names hidden."""
    return request.args.get("blind") == "1"


def body_as(kind: type[Body]) -> Body:
    return msgspec.json.decode(request.get_data(), type=kind)


def json_response(value: object, status: int = 200) -> Response:
    return Response(encode(value), status, mimetype="application/json")
