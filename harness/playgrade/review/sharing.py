"""Shares out the work among markers."""

from typing import Annotated

from msgspec import Meta, Struct

from playgrade.review.class_state import ClassState, key_of
from playgrade.review.editing import Refusal
from playgrade.store.shares import Kind, SharesChanged

Name = Annotated[str, Meta(max_length=80)]  # empty for nobody


class Transfer(Struct, frozen=True):
    """Students' keys or checks' ids that go from one marker, as the page showed, to another."""

    ids: list[str]
    owner: Name
    to: Name


class ShareRequest(Struct, frozen=True):
    kind: Kind
    transfers: list[Transfer]


def shares_view(state: ClassState) -> dict[Kind, dict[str, str]]:
    owners = state.shares.owners()
    by_key = sorted((key_of(id), marker) for id, marker in owners["student"].items())  # no order of names
    return {"student": dict(by_key), "item": owners["item"]}


def share_out(state: ClassState, request: ShareRequest) -> None:
    if request.kind == "student":
        ids = {key: student.result.id for key, student in state.students.items()}
    else:
        ids = {check.id: check.id for student in state.students.values() for check in student.result.checks}
    moves = {ids.get(name, ""): transfer for transfer in request.transfers for name in transfer.ids}
    if "" in moves:
        raise Refusal(f"The class no longer has one of these {request.kind}s.")
    try:
        state.shares.give(
            request.kind,
            {id: transfer.to.strip() for id, transfer in moves.items()},
            seen={id: transfer.owner for id, transfer in moves.items()},
        )
    except SharesChanged:
        raise Refusal("Somebody has just changed these shares. Look at them again.") from None
