"""The stages from templates to a model that can plan: concepts, statistics and the ranker."""

import json
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.learn.concepts import assign_concepts
from nlg_core.reports.learn.rank.gather import Gatherer
from nlg_core.reports.learn.rank.train import train
from nlg_core.reports.model import Style, read_templates, write_templates
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.work.memory import without_collection


@without_collection()
def find_concepts(out: Path, extracted: Path, seed: int) -> None:
    """Write `templates.json` again, with concepts, and pass `style.json` on."""
    templates = read_templates(extracted / "templates.json")
    assign_concepts(templates, seed)
    write_templates(out / "templates.json", templates)
    (out / "style.json").write_bytes((extracted / "style.json").read_bytes())


def _gatherer(extracted: Path, chosen: Path) -> Gatherer:
    profile = Profile.model_validate_json((extracted / "profile.json").read_bytes())
    style = Style.model_validate_json((chosen / "style.json").read_bytes())
    return Gatherer(
        extracted, Inventory.of(profile, style, read_templates(chosen / "templates.json"))
    )


@without_collection()
def gather_statistics(out: Path, folders: tuple[str, Path, Path]) -> None:
    """Write the model `reports` with its tables of statistics, or the model `trial`."""
    name, extracted, chosen = folders
    gatherer = _gatherer(extracted, chosen)
    statistics, tables = gatherer.gather(np.ones(len(gatherer.texts), dtype=bool))
    gatherer.inventory.save(out / "models" / name)
    statistics.save(out / "models" / name)
    if name == "reports":
        (out / "tables").mkdir()
        for table, rows in tables.items():
            pq.write_table(rows, out / "tables" / f"{table}.parquet")


@without_collection()
def train_ranker(out: Path, extracted: Path, chosen: Path, seed: int) -> None:
    """Write `models/ranker.txt`, from the trial's texts, so that the held-out ones stay unseen."""
    (out / "models").mkdir()
    queries = train(_gatherer(extracted, chosen), seed, out / "models" / "ranker.txt")
    (out / "manifest.json").write_text(
        json.dumps({"ranker": {"queries": queries}}), encoding="utf-8"
    )
