"""Says why a file that the rubric asks for cannot be used."""

from collections.abc import Sequence

from playgrade.intake.names import Similarity, is_program, similarity, split_name
from playgrade.intake.places import Places
from playgrade.intake.submission import Submission, is_typed_in
from playgrade.scratch_project import is_project
from playgrade.verdict import Verdict

MAX_LISTED = 8
_ARCHIVES = {"zip", "rar", "7z", "tar", "gz", "tgz", "bz2", "xz"}
_NOT_CODE = {
    **dict.fromkeys(("doc", "docx"), "a Word file"),
    **dict.fromkeys(("odt", "pages", "rtf"), "a word processor's file"),
    **dict.fromkeys(("png", "jpg", "jpeg", "gif", "bmp", "heic", "webp", "tiff"), "a screenshot or other picture"),
    **dict.fromkeys(("mp4", "mov", "webm", "mkv"), "a video"),
    **dict.fromkeys(("lnk", "url", "webloc"), "a shortcut"),
    **dict.fromkeys(("html", "htm"), "a web page"),
    "pdf": "a PDF",
}
_SCRATCH_SIGNATURE = b"ScratchV0"
_ENDINGS_BY_SIGNATURE = {
    b"\xd0\xcf\x11\xe0": "doc",
    b"{\\rtf": "rtf",
    b"%PDF-": "pdf",
    b"\x89PNG": "png",
    b"\xff\xd8\xff": "jpg",
}


def join_names(paths: Sequence[str], last_word: str = "and") -> str:
    if len(paths) > MAX_LISTED:
        return f"{', '.join(paths[:MAX_LISTED])} and {len(paths) - MAX_LISTED} more"
    return f"{', '.join(paths[:-1])} {last_word} {paths[-1]}" if len(paths) > 1 else "".join(paths)


def non_code_kind(path: str) -> str:
    return _NOT_CODE.get(split_name(path)[1], "")


def missing_verdict(names: list[str], submission: Submission, unused: list[str]) -> Verdict:
    """Return the verdict for a file that was not found. `unused` is the files that no entry of the rubric took."""
    wanted = join_names(names, "or")
    places = Places(submission.files, names)
    elsewhere = [path for path in unused if not places.allow(path, names[0])]
    unused = [path for path in unused if places.allow(path, names[0])]
    if packed := [path for path in unused if split_name(path)[1] in _ARCHIVES]:
        return Verdict("review", f"{wanted} may be inside {packed[0]}, which could not be unpacked.")
    if left_out := [note for note in submission.notes if "was left out" in note and names[0].lower() in note.lower()]:
        return Verdict("review", left_out[0])
    projects = [path for path in unused if is_project(path) or submission.files[path].startswith(_SCRATCH_SIGNATURE)]
    if is_project(names[0]) and projects:
        return Verdict("review", f"{wanted} is missing, but {projects[0]} may be it.")
    typed = list(filter(is_typed_in, submission.files))
    if typed and not (is_program(names[0]) and any(map(is_program, submission.files))):
        return Verdict("review", f"{wanted} is not among the files, but may be in what the student typed: {typed[0]}.")
    message = f"{wanted} is missing. " + (
        f"The hand-in has {join_names(list(submission.files))}." if submission.files else "The hand-in is empty."
    )
    if "/" in names[0] and elsewhere:
        alike = [path for path in elsewhere if similarity(path, names[0]) in (Similarity.EXACT, Similarity.OTHER_CASE)]
        message = f"{wanted} is missing." + (
            f" {alike[0]} is in another folder, so it was not graded." if alike else ""
        )
    documents = [path for path in unused if non_code_kind(path) and path not in typed]
    namesakes = [path for path in documents if split_name(names[0])[0].casefold() in path.casefold()]
    if not is_program(names[0]):
        if namesakes:
            return Verdict(
                "review", f"{wanted} is missing, but {namesakes[0]} ({non_code_kind(namesakes[0])}) may be it."
            )
    elif namesakes or (documents and not any(map(is_program, submission.files))):
        path = (namesakes or documents)[0]
        opening = message if len(submission.files) > 1 else f"{wanted} is missing."
        return _cannot_run(f"{opening} {path} is {non_code_kind(path)}")
    return Verdict("fail", message, hint=f"Hand in a file named {names[0]}.")


def ambiguous_verdict(names: list[str], paths: list[str]) -> Verdict:
    message = f"It is not clear which file to grade as {names[0]}: {join_names(paths, 'or')}."
    return Verdict("review", message, hint=f"Hand in one such file, named {names[0]}.")


def wrong_file_type(path: str, data: bytes) -> Verdict | None:
    """The verdict on a document or a picture that was only given a Python file's name."""
    if data.startswith(b"PK\x03\x04"):
        return _cannot_run(f"{path} is really {_NOT_CODE['docx'] if b'word/' in data else 'a zip'}")
    for signature, ending in _ENDINGS_BY_SIGNATURE.items():
        if data.startswith(signature):
            return _cannot_run(f"{path} is really {_NOT_CODE[ending]}")
    return None


def _cannot_run(what: str) -> Verdict:
    return Verdict("fail", f"{what}, which cannot be run.", hint="Hand in the file that your code editor saves.")
