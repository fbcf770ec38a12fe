import pytest

from nlg_core.errors import InputError
from nlg_core.settings.project import Project

REPORTS = 'kind = "reports"\n'
BUILD = '[schedules.a]\nrun = "build"\n'


def load(folder, text):
    (folder / "phrasemill.toml").write_text(text)
    return Project.load(folder)


def test_paths_are_relative_to_the_file(tmp_path):
    project = load(tmp_path, "\ufeff" + REPORTS + 'store = "../shared"')
    assert project.store.path == tmp_path.parent / "shared"
    assert project.curation == tmp_path / "curation.toml"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "kind: Field required"),
        ("kind = reports", "not valid TOML.*line 1"),
        (REPORTS + "sede = 1", "sede: unknown key. Did you mean `seed`"),
        (REPORTS + "[run]\nworker = 1", "run.worker: unknown key. Did you mean `workers`"),
        (REPORTS + '[reports.fields.x]\ntyp = "text"', "Did you mean `type`"),
        (REPORTS + '[[reports.wording]]\nwords = "a"\nwhn = ""', "Did you mean `when`"),
        (REPORTS + '[run]\ntimezone = "Mars"', "'Mars' is not a time zone"),
        (REPORTS + '[schedules.a]\nrun = "report"', "needs `input` and `out`"),
        (REPORTS + BUILD + 'out = "a.csv"', "takes no `out`"),
        (REPORTS + BUILD + 'after = "b"', "no schedule is named 'b'"),
        (REPORTS + BUILD + 'after = "a"', "circle"),
        (REPORTS + '[schedules.a]\nrun = "sentence"\ninput = "a"\nout = "b"', "has no sentences"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)


def test_a_folder_with_no_project_says_how_to_start_one(tmp_path):
    with pytest.raises(InputError, match="phrasemill init"):
        Project.load(tmp_path)
