"""Finds the files and folders that code may name. It reads Python 2 and broken files too."""

import re

_STRING = re.compile(r"""(?=("[^"\n]{1,300}"|'[^'\n]{1,300}'))""")


def quoted_paths(code: str) -> set[str]:
    """Return what stands between each pair of quotes, with forward slashes. An f-string's fields part it."""
    texts = {match[1:-1] for match in _STRING.findall(code)}
    return {re.sub(r"\\+", "/", piece) for text in texts for piece in re.split(r"\{[^{}]*\}", text) if piece}


def path_words(code: str) -> set[str]:
    """Return each name between the slashes of the quoted paths, in lower case."""
    return {word for path in quoted_paths(code.lower()) for word in path.split("/") if word}
