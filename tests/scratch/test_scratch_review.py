"""What a marker sees of a project."""

from review.classes import Marker, publish
from support.projects import make_project, needs_engine


@needs_engine
def test_the_review_page_shows_the_notes_comments_and_scripts(tmp_path):
    marker = Marker(publish(tmp_path, files={"ada": {"GuessIt.sb": make_project.build()}})).look()
    (block,) = marker.blocks("GuessIt.sb")
    lines = ["".join(text for _, text in line).strip() for line in block["lines"]]
    assert {"Error checking", "set secret to (pick random 1 to 100)"} <= set(lines)
    assert any(line.startswith("// Pick the secret") for line in lines)
