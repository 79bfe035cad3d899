import json

from support import PROJECT

REFERENCE = PROJECT / "reference" / "blackjack"


def test_the_notebook_holds_the_same_code_as_the_script():
    cells = json.loads((REFERENCE / "blackjack.ipynb").read_text(encoding="utf-8"))["cells"]
    code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    assert "\n\n\n".join(code) + "\n" == (REFERENCE / "blackjack.py").read_text(encoding="utf-8")
