"""An exercise that one `compare` check grades, with as many cases as a check can have."""

from pathlib import Path

from .classes import HandIn

RUBRIC = """\
format = 1
files = ["parcel.py"]

[[check]]
id = "price"
points = 10
compare = "parcel.py"
inputs = [{ integer = [1, 40] }, { one_of = ["home", "abroad"] }]
"""
REFERENCE = """\
kilos = int(input("Enter the weight: "))
place = input("Where to? ")
if kilos > 30:
    print("It is too heavy.")
elif place == "home":
    print("That costs", 45 + 3 * kilos)
else:
    print("That costs", 90 + 7 * kilos)
"""
_PROGRAMS = [
    REFERENCE,
    REFERENCE.replace("That costs", "Please pay").replace("It is too heavy.", "Sorry, too heavy for us!"),
    f'print("Hello,", input("What is your name? "))\n{REFERENCE}input("Press Enter to finish.")\n',
    REFERENCE.replace("> 30", ">= 30"),
    REFERENCE.replace("90 + 7", "90 + 6"),
]
SAMPLES: list[HandIn] = [{"parcel.py": program.encode()} for program in _PROGRAMS]


def write_exercise(course: Path) -> Path:
    """Write the rubric and the reference solution, and return the rubric's folder."""
    for name, text in {"specs/parcel/rubric.toml": RUBRIC, "reference/parcel/parcel.py": REFERENCE}.items():
        (course / name).parent.mkdir(parents=True)
        (course / name).write_text(text, encoding="utf-8")
    return course / "specs/parcel"
