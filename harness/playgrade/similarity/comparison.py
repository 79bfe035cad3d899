"""Compares a graded class with itself and with earlier terms, and says what could not be compared."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from playgrade.errors import UsageError
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.similarity.fingerprints import Fingerprints, fingerprint
from playgrade.similarity.plain_copies import plain_copies
from playgrade.similarity.ranking import MIN_COMMON, Pair, Ranking, most_alike_first
from playgrade.similarity.reading import hand_in_sources, starter_sources
from playgrade.similarity.statements import statements_of
from playgrade.source import Source
from playgrade.store.snapshot import SnapshotEntry, SnapshotReader
from playgrade.text.display import counted

CAUTION = "Likeness is evidence for a person to weigh, and not proof of copying. It changes no mark."
ALL_ALIKE = (
    "Most of these programs are too short to compare, once the starter code and what most of the class has in common "
    "are set aside. On so short an exercise all correct programs are alike, and likeness is no sign of copying."
)
ONE_PROGRAM = (
    "Most of the class has handed in much the same long program, so it does not count and those hand-ins are not "
    "listed. Unless you handed that code out, find out where it came from."
)


@dataclass(frozen=True)
class Options:
    """What a class is compared with, besides itself."""

    starters: Sequence[Path] = ()
    earlier: Sequence[Path] = ()  # output folders


@dataclass(frozen=True, eq=False)
class Program:
    """One hand-in's Python. Its text stays on disk."""

    folder: Path
    is_earlier: bool
    entry: SnapshotEntry  # of its checks, only those that a run failed, and without the run
    provided: frozenset[str]

    @property
    def result(self) -> SubmissionResult:
        return self.entry.result

    def sources(self) -> list[Source]:
        return hand_in_sources(self.folder, self.entry.digest, self.entry.graded_as, self.provided)


class Comparison:
    """The pairs of a class that are unusually alike. They name programs by their place in `programs`."""

    def __init__(self, folder: Path, options: Options) -> None:
        folders = _distinct(folder, options.earlier)
        self.given_sources = [source for path in options.starters for source in starter_sources(path)]
        self.title = ""
        self.everyone: dict[Path, list[SubmissionResult]] = {each: [] for each in folders}
        self.programs: list[Program] = []
        self.unread: list[Program] = []  # of this class: hand-ins with no Python to compare
        classes = [list(self._read(each, is_earlier=each != folder)) for each in folders]
        self.class_size = len(classes[0])
        self.ranking = Ranking(classes, fingerprints_of(self.given_sources))
        copies = self._plain_copies([each for programs in classes for each in programs])
        self._left_out = self.ranking.too_short - {number for a, b, _ in copies for number in (a, b)}
        self.pairs = sorted(self.ranking.pairs(self._are_partners) + copies, key=most_alike_first)

    @property
    def notes(self) -> list[str]:
        """What a reader of the pairs should know. No note names anybody."""
        notes = []
        short = sum(number < self.class_size for number in self._left_out)
        if self.ranking.is_one_program:
            notes.append(ONE_PROGRAM)
        elif self.ranking.is_short_exercise:
            notes.append(ALL_ALIKE + (" Only programs long enough to tell are listed." if self.pairs else ""))
        elif short:
            notes.append(f"Left out, with too little code of their own to tell: {counted(short, 'hand-in')}.")
        if self.unread:
            notes.append(
                f"Left out, with no Python program that could be read: {counted(len(self.unread), 'hand-in')}."
            )
        if self.pairs and self.class_size < MIN_COMMON and not self.given_sources:
            notes.append(
                "So small a class does not show what is common. Give any code that you handed out as --starter."
            )
        return notes

    @property
    def summary(self) -> str:
        earlier = len(self.programs) - self.class_size
        compared = counted(self.class_size, "hand-in") + (f", and {earlier} from earlier terms" if earlier else "")
        found = {0: "No pair is", 1: "1 pair is"}.get(len(self.pairs), f"{len(self.pairs)} pairs are")
        return f"{found} unusually alike among {compared}."

    def _read(self, folder: Path, *, is_earlier: bool) -> Iterator[Fingerprints]:
        with closing(SnapshotReader(folder)) as snapshot:
            header, provided = snapshot.outline.header, snapshot.outline.provided
            self.title = self.title or header.title or header.assignment
            self.given_sources += [Source(name, text) for name, text in provided.items()]
            names = frozenset(provided)
            for entry in snapshot.entries():
                program = Program(folder, is_earlier, _with_wrong_answers_only(entry), names)
                self.everyone[folder].append(program.result)
                if sources := program.sources():
                    self.programs.append(program)
                    yield fingerprints_of(sources)
                elif not (is_earlier or entry.result.missing):
                    self.unread.append(program)

    def _plain_copies(self, fingerprints: Sequence[Fingerprints]) -> list[Pair]:
        short = {number: fingerprints[number] for number in self.ranking.too_short}
        readers = [program.sources for program in self.programs]
        pairs = plain_copies(short, readers, self.given_sources, self.class_size)
        return [pair for pair in pairs if not self._are_partners(pair.a, pair.b)]

    def _are_partners(self, a: int, b: int) -> bool:
        one, other = self.programs[a].result, self.programs[b].result
        is_one_group = bool(one.group) and one.group == other.group
        return not self.programs[b].is_earlier and (is_one_group or not set(one.members).isdisjoint(other.members))


def fingerprints_of(sources: Sequence[Source]) -> Fingerprints:
    return fingerprint(statements_of(source.text) for source in sources)


def _distinct(folder: Path, earlier: Sequence[Path]) -> list[Path]:
    for each in earlier:
        if each.samefile(folder):
            raise UsageError(f"--earlier: {each} is this class's own folder. Give an earlier term's.")
    return [folder, *{each.resolve(): each for each in earlier}.values()]


def _with_wrong_answers_only(entry: SnapshotEntry) -> SnapshotEntry:
    checks = tuple(check.without_runs() for check in entry.result.checks if _is_wrong_answer(check))
    return replace(entry, result=replace(entry.result, checks=checks))


def _is_wrong_answer(check: CheckResult) -> bool:
    return check.status in ("fail", "partial") and check.transcript is not None and check.cause != "file"
