"""`phrasemill init`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, echo

from nlg_core.errors import InputError
from nlg_flows.cli.options import read_secret


def _option(metavar: str, text: str) -> object:
    return Option(metavar=metavar, help=text, show_default=False)


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The project's folder.")] = Path(),
    kind: Annotated[Literal["reports", "sentences"], Option(help="What to write.")] = "reports",
    corpus: Annotated[str | None, _option("PATH", "A file, folder, glob or query.")] = None,
    text: Annotated[str | None, _option("COLUMN", "The texts, if not in `text`.")] = None,
    id: Annotated[str | None, _option("COLUMN", "The records' ids, if not in `id`.")] = None,
    tagger: Annotated[
        Literal["stanza", "spacy", "conllu"] | None,
        Option(help="By default Stanza where its models are installed, else spaCy."),
    ] = None,
    entity: Annotated[str | None, _option("COLUMN", "What a record is about.")] = None,
    period: Annotated[str | None, _option("COLUMN", "The period that a record covers.")] = None,
    records: Annotated[str | None, _option("SOURCE", "Records kept apart from the texts.")] = None,
    on: Annotated[str | None, _option("COLUMN,...", "The keys that join the two.")] = None,
    pattern: Annotated[
        str | None, _option("PATTERN", "The keys in a file's name: '{fund}_{period}'.")
    ] = None,
    encoding: Annotated[str | None, _option("NAME", "The files' encoding, if not UTF-8.")] = None,
    decimal: Annotated[Literal[".", ","] | None, Option(help="The decimal mark.")] = None,
    dates: Annotated[
        Literal["day-first", "month-first"] | None, Option(help="How to read 01/02/2024.")
    ] = None,
    project: Annotated[Path | None, Option("--project", "-p", hidden=True)] = None,
) -> None:
    """Start a project from a corpus."""
    from pydantic import ValidationError

    from nlg_core.banks.scaffold import start_project
    from nlg_core.settings.corpus import CorpusSettings

    if corpus is None and kind == "sentences":
        raise InputError("A sentence bank needs --corpus.")
    keys = on and [key.strip() for key in on.split(",")]
    given = {"path": corpus, "text": text, "id": id, "entity": entity, "period": period}
    given |= {"records": records, "pattern": pattern}
    spelling = {"on": keys, "encoding": encoding, "decimal": decimal, "dates": dates}
    try:
        settings = CorpusSettings.model_validate({k: v for k, v in (given | spelling).items() if v})
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    folder = project or folder
    for note in start_project(folder, kind, settings, tagger, Path.cwd(), read_secret):
        echo(note, err=True)
    place = shlex.quote(str(folder))
    written = f"write {folder / 'outline.txt'}, and run phrasemill report -p {place} RECORDS"
    echo(f"Next: {f'phrasemill build -p {place}' if corpus else written}", err=True)
