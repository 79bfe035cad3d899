"""Makes a submission ready to run against a rubric."""

from msgspec.structs import replace

from playgrade.intake import missing_files
from playgrade.intake.broken_cells import without_broken_cells
from playgrade.intake.cells import without_magics
from playgrade.intake.collecting import MAX_CODE_BYTES, MB
from playgrade.intake.matching import FileChoice, FileMatch, choose_files
from playgrade.intake.names import is_notebook, is_program, split_name
from playgrade.intake.notebook import DamagedNotebook, looks_like_notebook, read_notebook
from playgrade.intake.scripts import declare_utf8, decode_script
from playgrade.intake.submission import HandIn, Submission
from playgrade.intake.working_folder import WorkingFolder, foreign_path_notes, supporting_files
from playgrade.rubric.model import Rubric
from playgrade.rubric.paths import is_safe_path
from playgrade.source import Source
from playgrade.text.encoding import to_text
from playgrade.verdict import Decided, SourceLine, Verdict


def prepare(submission: Submission, rubric: Rubric) -> HandIn:
    """Match the student's files with the rubric's. The notes are the submission's own, then what was assumed."""
    if submission.refusal:
        refused = Verdict("review", submission.refusal)
        return HandIn({}, {}, {}, {name: refused for names in rubric.entries for name in names}, submission.notes)
    choices, base = choose_files(submission.files, rubric)
    used = {match.path for choice in choices for match in choice.best}
    builder = _Builder(
        submission, base, [path for path in submission.files if path not in used], "2.7" in rubric.python
    )
    for choice in choices:
        builder.add_choice(choice)
    code = "".join(source.text + "\n" for source in builder.sources.values())
    for path, data in (supporting_files(submission.files, base, used, code) | builder.written).items():
        builder.add_supporting_file(path, data)
    notes = (*builder.notes, *foreign_path_notes(builder.sources.values(), builder.folder.files))
    return HandIn(
        builder.folder.files, builder.sources, builder.found, builder.unusable, notes, tuple(builder.broken_cells)
    )


class _Builder:
    def __init__(self, submission: Submission, base: str, unused: list[str], accepts_python2: bool) -> None:
        self._accepts_python2 = accepts_python2
        self.broken_cells: list[SourceLine] = []
        self._submission = submission
        self._base = base
        self._unused = unused
        self.folder = WorkingFolder()
        self.sources: dict[str, Source] = {}
        self.found: dict[str, str] = {}
        self.unusable: dict[str, Verdict] = {}
        self.written: dict[str, bytes] = {}
        self.notes = list(submission.notes)
        if base:
            self.notes.append(f"The program was found in the folder {base.removesuffix('/')}.")

    def add_choice(self, choice: FileChoice) -> None:
        try:
            match = self._only_match(choice)
            self._add_match(match)
        except Decided as decided:
            self.unusable |= dict.fromkeys(choice.names, decided.verdict)
            return
        self.found |= dict.fromkeys(choice.names, match.name)
        if match.path != self._base + match.name:
            self.notes.append(f"{match.path} was taken to be {match.name}.")
        if choice.passed_over:
            self.notes.append(f"{match.path} was graded, not {missing_files.join_names(choice.passed_over, 'or')}.")

    def add_supporting_file(self, path: str, data: bytes) -> None:
        if path.endswith(".py") and len(data) <= MAX_CODE_BYTES and not path.startswith("../"):
            self._add_script(path, data)
        elif not is_notebook(path):
            self.folder.put(path, data)

    def _only_match(self, choice: FileChoice) -> FileMatch:
        if not choice.best:
            raise Decided(missing_files.missing_verdict(choice.names, self._submission, self._unused))
        if len(choice.best) > 1:
            raise Decided(missing_files.ambiguous_verdict(choice.names, [match.path for match in choice.best]))
        return choice.best[0]

    def _add_match(self, match: FileMatch) -> None:
        data = self._submission.files[match.path]
        if not is_program(match.name):
            is_text = split_name(match.name)[1] in ("txt", "md")
            self.folder.put(match.name, to_text(data).encode() if is_text else data)
        elif verdict := missing_files.wrong_file_type(match.path, data):
            raise Decided(verdict)
        elif is_notebook(match.path) or looks_like_notebook(data):
            self._add_notebook(match, data)
        elif len(data) > MAX_CODE_BYTES:
            raise Decided(Verdict("review", f"{match.path} holds more than {MAX_CODE_BYTES // MB} MB of code."))
        else:
            self._add_script(match.name, data)

    def _add_script(self, name: str, data: bytes) -> None:
        script = decode_script(data)
        if (source := Source(name, script.text)).run_as_cells and source.tree is None:
            script = decode_script(declare_utf8(without_magics(script.text)).encode())
        if any(source.run_as_cells):
            rest = self._without_broken_cells(Source(name, script.text), name)
            script = script if rest.text == script.text else decode_script(declare_utf8(rest.text).encode())
        if self.folder.put(name, script.data):
            self.sources[name] = Source(name, script.text)
            if script.assumed_encoding:
                self.notes.append(f"{name} is not saved as UTF-8, and was read as {script.assumed_encoding}.")

    def _add_notebook(self, match: FileMatch, data: bytes) -> None:
        try:
            notebook = read_notebook(data)
        except DamagedNotebook as damage:
            message = f"The notebook {match.path} cannot be read: {damage}."
            hint = "Open it in Jupyter or Colab, and save or download it again."
            raise Decided(Verdict("review", message, hint=hint)) from damage
        whole = Source(match.name, notebook.script, notebook.cell_starts)
        source = self._without_broken_cells(whole, match.path)
        self.folder.put(match.name, source.text.encode())
        self.sources[match.name] = source
        self.written |= {name: text.encode() for name, text in notebook.written.items() if is_safe_path(name)}

    def _without_broken_cells(self, whole: Source, path: str) -> Source:
        source, faults = without_broken_cells(whole, accepts_python2=self._accepts_python2)
        self.broken_cells += [replace(each, place=whole.place(each.line)) for each in faults]
        places = (whole.place(each.line) for each in faults)
        self.notes += [f"In {path}, a cell that is not Python was left out ({place})." for place in places]
        return source
