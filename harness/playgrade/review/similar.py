"""The routes of the page that lists similar hand-ins, and shows two side by side. They save nothing."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, send_file
from msgspec.structs import replace

from playgrade.review.class_state import key_of, snapshot_version
from playgrade.review.highlighting import highlight
from playgrade.review.masking import Mask, NameMask, Names
from playgrade.review.web import is_blind, json_response
from playgrade.similarity.comparison import CAUTION, Comparison, Options, Program
from playgrade.similarity.oddities import Oddities, Oddity
from playgrade.similarity.passages import Marking, Match, Place, mark_passages
from playgrade.similarity.ranking import Pair
from playgrade.source import Source
from playgrade.student import Person
from playgrade.text.display import clipped, printable

Json = dict[str, Any]

MAX_PAIRS = 500
MAX_LINES = 5_000  # of one hand-in
MAX_LINE_LENGTH = 1_000


class SimilarRoutes:
    """Compares the class when the page first asks, and again after a regrade. Marking never waits for that."""

    def __init__(self, folder: Path, options: Options) -> None:
        self._folder = folder
        self._options = options
        self._lock = threading.Lock()
        self._views: SimilarViews | None = None

    def blueprint(self) -> Blueprint:
        routes = Blueprint("similar", __name__)
        routes.get("/similar")(self.page)
        routes.get("/api/similar")(self.pairs)
        routes.get("/api/similar/<key>")(self.pair)
        return routes

    def page(self) -> Response:
        return send_file(Path(__file__).with_name("static") / "similar.html")

    def pairs(self) -> Response:
        with self._current() as views:
            return json_response(views.listing(is_blind()))

    def pair(self, key: str) -> Response:
        with self._current() as views:
            return json_response(views.side_by_side(views.pairs.get(key) or abort(404), is_blind()))

    @contextmanager
    def _current(self) -> Iterator["SimilarViews"]:
        with self._lock:
            grading = snapshot_version(self._folder)
            if self._views is None or self._views.grading != grading:
                self._views = SimilarViews(Comparison(self._folder, self._options), grading)
            yield self._views


class SimilarViews:
    """What the page is told about one grading of the class."""

    def __init__(self, comparison: Comparison, grading: str) -> None:
        self.grading = grading
        self._comparison = comparison
        self._programs = comparison.programs
        self._names = Names(result for results in comparison.everyone.values() for result in results)
        # As on the marking page, students are numbered in the order of their keys.
        self._numbers = {
            (folder, id): number
            for folder, results in comparison.everyone.items()
            for number, id in enumerate(sorted((result.id for result in results), key=key_of), start=1)
        }
        # Equal scores come in the order of the ids, which would tell who is who.
        pairs = sorted(comparison.pairs, key=lambda pair: (-pair.score, self._key(pair)))
        self.pairs = {self._key(pair): pair for pair in pairs[:MAX_PAIRS]}

    def listing(self, blind: bool) -> Json:
        comparison = self._comparison
        rest = len(comparison.pairs) - len(self.pairs)
        more = [f"{rest} more pairs are not listed here. `playgrade similar --format json` has all."] if rest else []
        return {
            "title": comparison.title,
            "summary": comparison.summary,
            "notes": [*comparison.notes, *more],
            "caution": CAUTION,
            "pairs": [
                {"key": key, "score": pair.score, "sides": [self._who(each, blind) for each in self._sides(pair)]}
                for key, pair in self.pairs.items()
            ],
        }

    def side_by_side(self, pair: Pair, blind: bool) -> Json:
        programs = self._sides(pair)
        mask = self._mask(*programs) if blind else Mask()
        sources = [program.sources() for program in programs]
        markings = [Marking(each, self._comparison.ranking.given) for each in sources]
        passages = mark_passages(*markings)
        a, b = map(self._programs.index, programs)
        oddities = (_oddity(oddity, mask) for oddity in self._oddities.shared_by(a, b))
        return {
            "key": self._key(pair),
            "score": pair.score,
            "passages": passages,
            "oddities": [oddity for oddity in oddities if oddity],
            "sides": [
                self._who(program, blind) | _code(files, marking, mask)
                for program, files, marking in zip(programs, sources, markings, strict=True)
            ],
        }

    @cached_property
    def _oddities(self) -> Oddities:
        return Oddities(self._comparison)

    def _sides(self, pair: Pair) -> list[Program]:
        """Return a pair's programs in an order that says nothing of their authors' names."""
        programs = self._programs[pair.a], self._programs[pair.b]
        return sorted(programs, key=lambda program: (program.is_earlier, key_of(program.result.id)))

    def _key(self, pair: Pair) -> str:
        return key_of(
            repr([(program.is_earlier and program.folder, program.result.id) for program in self._sides(pair)])
        )

    def _who(self, program: Program, blind: bool) -> Json:
        alias = f"Student {self._numbers[program.folder, program.result.id]}"
        return {
            "name": alias if blind else printable(program.result.name),
            "term": printable(str(program.folder)) if program.is_earlier else "",
        }

    def _mask(self, a: Program, b: Program) -> Mask:
        """Return a mask that takes both for the author, since a copy may still hold the name of its source."""
        other = Person(b.result.name, b.result.id)
        return NameMask(self._names, replace(a.result, members=(*a.result.members, *b.result.members, other)))


def _code(sources: list[Source], marking: Marking, mask: Mask) -> Json:
    matches, given = marking.matching_lines(), marking.given_lines()
    files, room = [], MAX_LINES
    for file, source in enumerate(sources):
        shown = source.lines[:room]
        room -= len(shown)
        coloured = highlight("\n".join(shown) + "\n", "program.py", mask) if shown else []
        lines = [
            {
                "pieces": [(colour, clipped(text, MAX_LINE_LENGTH)) for colour, text in pieces],
                **matches.get(Place(file, number), Match(0, 0))._asdict(),
                "given": Place(file, number) in given,
            }
            for number, pieces in enumerate(coloured, start=1)
        ]
        name = printable(mask.path(source.name))
        files.append(
            {"name": name, "cells": source.cell_starts, "lines": lines, "leftOut": len(source.lines[len(shown) :])}
        )
    return {"files": files}


def _oddity(oddity: Oddity, mask: Mask) -> Json | None:
    """Describe an oddity, unless it is a word that the mask would take for a name in any case."""
    is_word = oddity.kind in ("misspelling", "name")
    if is_word and any(mask.spans(form) for form in (oddity.text, oddity.text.capitalize())):
        return None
    text = printable(clipped(mask.text(oddity.text), 200))
    return {"kind": oddity.kind, "text": text, "others": oddity.others, "places": [oddity.a, oddity.b]}
