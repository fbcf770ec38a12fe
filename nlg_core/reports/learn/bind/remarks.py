"""Learn what writers do with a remark that closes a value: `Alien (film)`, `40 (hectares)`.

Each remark is learned by itself, since another may say what is meant: `Diesel (off-road)`.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from nlg_core.reports.language.names import remark_of
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.formats import Example, Formats
from nlg_core.reports.learn.bind.mentions import NAME_FORMS


def learn_remarks(examples: Sequence[Example]) -> dict[str, str]:
    """Those that writers mostly leave off, or have without their brackets."""
    ways: dict[str, Counter[str | None]] = defaultdict(Counter)
    for example in examples:
        if remark := remark_of(str(example.value)):
            kept = remark * (example.form != "short")
            ways[remark][None if "(" in example.written else kept] += 1
    return {
        remark: way
        for remark, seen in sorted(ways.items())
        for way, count in seen.items()
        if way is not None and count >= max(thresholds.FEWEST, thresholds.MOSTLY * seen.total())
    }


def with_remarks(formats: Formats, examples: Sequence[Example], known: dict[str, str]) -> Formats:
    """The formats, with a step for the fields that have such a remark."""
    fields = {example.field for example in examples if remark_of(str(example.value)) in known}
    return {
        (field, form): ("remark",) * (field in fields and form in NAME_FORMS) + steps
        for (field, form), steps in formats.items()
    }
