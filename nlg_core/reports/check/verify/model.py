"""What a bank keeps for checking texts: the slots and rules that its history bore out."""

from pathlib import Path
from typing import NamedTuple, Self

from pydantic import BaseModel

from nlg_core.errors import InputError

FILE = Path("models", "checks.json")


class SlotUsage(BaseModel):
    """How writers give one value. It is known by its slot's key."""

    slots: list[str]  # each way that they write it, the commonest first
    slack: float = 0.0  # how far off their figures often are
    hedges: list[str] = []  # those that they put before it even when it is exact


class KnownValue(NamedTuple):
    """A name or a category that the history's texts have."""

    kind: str
    slots: list[str]  # the keys of those that it was right for


class Place(NamedTuple):
    """Words around a value that show whose value it is."""

    slots: list[str]  # keys, the commonest first; none if it is mostly no field's
    uses: int
    purity: float  # the share of its uses that are the first of them
    alone: float  # the share that agree with their record, where it gives no such value elsewhere
    again: float  # the same where it does


class Rule(NamedTuple):
    """What a phrase says of a subject, which is a field or `if` and a condition.

    An outcome is a value of the field, or "yes" or "no". Writers all but never use the phrase for
    the outcomes of the history that are not listed.
    """

    subject: str
    true_of: list[str]
    unclear: list[str]  # they use it now and then, or the history is too short to show
    purity: float  # the share of its uses that it is true of
    is_meant: bool  # or else it only shows that the word has another sense here
    is_predicted: bool  # writers have it wherever it is true, and nowhere else


class Checks(BaseModel):
    """All of it."""

    slots: dict[str, SlotUsage] = {}
    values: dict[str, KnownValue] = {}  # by how it was written, in lower case
    fixed_names: set[str] = set()  # words with a capital that are wording, such as "UTC"
    places: dict[str, Place] = {}
    rules: dict[str, Rule] = {}  # by phrase
    outcomes: dict[str, set[str]] = {}  # by subject
    exceptions: set[str] = set()  # places and phrases whose uses mostly raised a false alarm
    habits: set[str] = set()  # words that writers often have for a value that they don't fit
    neighbours: dict[str, set[str]] = {}  # a slot's key or a ruled word -> the words seen near it
    always_stated: set[str] = set()  # the facts that nearly every text gives

    def save(self, bank: Path) -> None:
        """Write it, in the same bytes for the same content."""
        import orjson

        (bank / FILE).parent.mkdir(parents=True, exist_ok=True)
        plain = self.model_dump(exclude_defaults=True)
        (bank / FILE).write_bytes(orjson.dumps(plain, _as_list, orjson.OPT_SORT_KEYS))

    @classmethod
    def load(cls, bank: Path) -> Self:
        """Those of a bank."""
        if not (bank / FILE).is_file():
            raise InputError(
                f"Bank {bank.name} is from a release that could not check texts. "
                "Run `phrasemill build`."
            )
        return cls.model_validate_json((bank / FILE).read_bytes())


def _as_list(value: set[str] | tuple[object, ...]) -> list[object]:
    return [*(sorted(value) if isinstance(value, set) else value)]
