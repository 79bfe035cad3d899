"""`playgrade schema`: the rubric's JSON Schema."""

import click

from playgrade.report.terminal import Terminal
from playgrade.rubric.schema import schema_text


@click.command()
def schema() -> None:
    """Print the JSON Schema of rubric.toml, for editors.

    Save it beside a rubric as rubric.schema.json, and make the rubric's first line:

    \b
      #:schema ./rubric.schema.json
    """
    Terminal.for_output().write(schema_text())
