"""The task that checks texts."""

from nlg_core.runs.reports import ReportCall
from nlg_core.runs.verify import Verification, verify_texts
from nlg_core.settings.project import Project
from nlg_tasks.artifacts import record_verification
from nlg_tasks.graph import uncached
from nlg_tasks.secrets import load_secret


@uncached
def check_texts(project: Project, call: ReportCall, table: str | None) -> Verification:
    """Check a call's texts, write their rows if it has an `out`, and leave an artifact."""
    verification = verify_texts(project, call, table, load_secret)
    if call.out:
        verification.deliver()
    record_verification(project, verification)
    return verification
