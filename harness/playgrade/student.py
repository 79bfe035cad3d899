"""A person, as a download or a roster knows them."""

from msgspec import Struct


class Person(Struct, frozen=True, omit_defaults=True):
    """One person who gets a hand-in's mark: an entry of `members`. This is part of results.json."""

    name: str
    id: str = ""  # as the download knows them, such as Canvas's user id or the number in Moodle's "Participant 71"
    username: str = ""
    student_id: str = ""  # the school's own number
    email: str = ""
    roster_id: str = ""  # the roster's id, where the download knows them by another
