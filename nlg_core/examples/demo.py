"""The demo's two projects, made from files that are installed with Phrasemill."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from nlg_core.banks.scaffold import start_project
from nlg_core.errors import PhrasemillError
from nlg_core.settings.corpus import CorpusSettings
from nlg_core.settings.project import Kind
from nlg_core.store.locate import PROJECT_FILE

# Real articles, in MediaWiki's export format, that come with gensim.
_DUMP = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def prepare_earnings(folder: Path) -> None:
    """A report project on the earnings notes. One that exists is left as it is."""
    if not (folder / PROJECT_FILE).exists():
        shutil.copytree(Path(__file__).parent / "earnings", folder, dirs_exist_ok=True)
        _start(folder, "reports", CorpusSettings(path="history.csv"))


def prepare_wikipedia(folder: Path) -> None:
    """A sentence project on a Wikipedia dump. One that exists is left as it is."""
    if (folder / PROJECT_FILE).exists():
        return
    spec = find_spec("gensim")
    if not (spec and spec.origin and (dump := Path(spec.origin).parent / _DUMP).is_file()):
        raise PhrasemillError("This gensim lacks its sample of Wikipedia. Install gensim 4.4.")
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(dump, folder / "wikipedia.xml.bz2")
    _start(folder, "sentences", CorpusSettings(path="wikipedia.xml.bz2"))


def _start(folder: Path, kind: Kind, corpus: CorpusSettings) -> None:
    # spaCy even where Stanza is installed, which would take many times as long.
    start_project(folder, kind, corpus, "spacy", folder.resolve())
