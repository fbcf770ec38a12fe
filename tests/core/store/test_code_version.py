from pathlib import Path

import nlg_core
from nlg_core.store.code_version import dependencies
from nlg_core.store.database import sql_folder

FILES = {
    "core/__init__.py": "import core.other.stage",
    "core/shared.py": "",
    "core/mine/__init__.py": "",
    "core/mine/stage.py": "from core import (\nshared,\n)\ndef f():\n from core.mine.late import g",
    "core/mine/late.py": "import core.mine.stage, json",
    "core/mine/unused.py": "",
    "core/mine/words.txt": "",
    "core/other/stage.py": "",
    "sql/mine/count.sql": "",
    "sql/mine/comments.sql": "",
    "sql/mine/views/top.sql": "",
    "sql/other/count.sql": "",
}


def test_a_stage_depends_on_its_imports_data_and_queries(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    found = dependencies(tmp_path / "core/mine/stage.py", tmp_path / "core", tmp_path / "sql")
    assert {path.relative_to(tmp_path).as_posix() for path in found} == {
        *("core/mine/stage.py", "core/mine/late.py", "core/shared.py"),
        *("core/mine/words.txt", "sql/mine/count.sql"),
    }


def test_tagging_depends_on_neither_kind_of_bank():
    package = Path(nlg_core.__file__).parent
    found = dependencies(package / "tag" / "stages.py", package, sql_folder())
    assert package / "corpus" / "shards.py" in found
    assert not {"reports", "sentences"} & {path.parent.name for path in found}
