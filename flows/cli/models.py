"""`phrasemill models`."""

from typing import Annotated

from typer import Argument, Typer, echo

from nlg_core.errors import InputError
from nlg_core.store.locate import PROJECT_FILE
from nlg_flows.cli.options import HERE, ProjectOption
from nlg_flows.cli.printing import print_table

app = Typer(
    help="List and fetch the taggers' models, and the one that judges synonyms.",
    no_args_is_help=True,
)


@app.command("list")
def list_known(_project: ProjectOption = HERE) -> None:
    """List the known models, and where the installed ones are."""
    from nlg_core.tag import entailment_files
    from nlg_core.tag.models import list_models

    rows = [[m.tagger, m.name, m.path if m.installed else "not installed"] for m in list_models()]
    where = entailment_files.folder() if entailment_files.is_installed() else "not installed"
    print_table(["used by", "model", "folder"], [*rows, ["synonyms", entailment_files.NAME, where]])


@app.command()
def get(
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="stanza, spacy, or a model from the list.")
    ] = None,
    project: ProjectOption = HERE,
) -> None:
    """Fetch a model, and print its folder: by default, the project's."""
    from nlg_core.settings.project import Project
    from nlg_core.settings.tagger import TaggerSettings
    from nlg_core.tag import entailment_files
    from nlg_core.tag.models import get_model, list_models

    if name == entailment_files.NAME:
        echo(entailment_files.get())
        return
    known = {model.name: model.tagger for model in list_models()}
    if name is None:
        has_project = project != HERE or (project / PROJECT_FILE).exists()
        tagger = Project.load(project).settings.tagger if has_project else TaggerSettings()
    elif name in known.values():
        tagger = TaggerSettings.model_validate({"name": name})
    elif name in known:
        tagger = TaggerSettings.model_validate({"name": known[name], "model": name})
    else:
        raise InputError(f"No model is named '{name}'. See `phrasemill models list`.")
    echo(get_model(tagger, project))
