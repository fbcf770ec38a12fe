"""The stage that plans the history's records ahead of any run."""

from collections import Counter
from pathlib import Path

from nlg_core.reports.fields.facts import views
from nlg_core.reports.learn.bind.texts import read_texts
from nlg_core.reports.write.plan.plans import Plans
from nlg_core.reports.write.plan.stored import save_plans
from nlg_core.reports.write.ranker.model import Ranker
from nlg_core.work.memory import without_collection

_MOST_PLANS = 10_000


@without_collection()
def store_plans(out: Path, model: Path, ranker: Path, learned: Path) -> None:
    """Write `plans.json` for the history's commonest signatures."""
    plans = Plans(model / "models" / "reports", Ranker(ranker / "models"))
    inventory, texts = plans.inventory, read_texts(learned, sentences=False)
    counts = Counter(inventory.signature(views(text.facts, inventory.profile)) for text in texts)
    signatures = [signature for signature, _ in counts.most_common(_MOST_PLANS)]
    save_plans(
        out / "models" / "reports", zip(signatures, plans.best_steps(signatures), strict=True)
    )
