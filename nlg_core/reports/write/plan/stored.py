"""The plans that a bank keeps, so that a run need not search for them."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import orjson

from nlg_core.reports.write.plan.choices import Step
from nlg_core.reports.write.plan.inventory import Signature

Steps = Sequence[Sequence[Step]]  # of each section

_FILE = "plans.json"


class StoredPlans:
    """Those of a model's folder, which may have none."""

    def __init__(self, folder: Path) -> None:
        path = folder / _FILE
        self._plans = orjson.loads(path.read_bytes()) if path.exists() else {}

    def get(self, signature: Signature) -> Steps | None:
        """The steps for a signature, if they are stored."""
        sections = self._plans.get(_key(signature)) if self._plans else None
        return sections and [list(map(Step._make, steps)) for steps in sections]


def save_plans(folder: Path, plans: Iterable[tuple[Signature, Steps]]) -> None:
    """Write a model's plans."""
    folder.mkdir(parents=True, exist_ok=True)
    keyed = {_key(signature): steps for signature, steps in plans}
    (folder / _FILE).write_bytes(orjson.dumps(keyed, default=list))


def _key(signature: Signature) -> str:
    return " ".join(
        f"{item[0]}[{item[1]}]:{mask:x}" if item else f"{mask:x}" for item, mask in signature
    )
