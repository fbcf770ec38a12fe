"""Check texts against their records with one bank."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Indel

from nlg_core.corpus.records import Draft
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.check.verify.binding import Binder
from nlg_core.reports.check.verify.declared import Declared
from nlg_core.reports.check.verify.findings import Checked, Finding, Kind
from nlg_core.reports.check.verify.judge import Judge, Judgement
from nlg_core.reports.check.verify.mismatches import Mismatch
from nlg_core.reports.check.verify.model import Checks, SlotUsage
from nlg_core.reports.check.verify.own_report import OwnReport
from nlg_core.reports.check.verify.slots import Slots, expression_of
from nlg_core.reports.check.verify.support import Support
from nlg_core.reports.check.verify.tokens import Sentence, Token
from nlg_core.reports.fields.facts import View
from nlg_core.reports.language.context import CONTEXT
from nlg_core.reports.language.template import Slot, slots_of
from nlg_core.reports.write.outline.plans import OutlinePlans
from nlg_core.reports.write.plan.inventory import Inventory
from nlg_core.reports.write.writer import ReportOptions, ReportWriter

_NO_TEXT = "it has no text"
_BATCH_RECORDS = 5000
_BRIDGED = 2  # content words between two that are unsupported, for all to be one finding


class _Span(NamedTuple):
    kind: Kind
    first: Token
    last: Token
    field: str | None = None
    expected: str | None = None


class Checker:
    """A report bank, opened for checking. Raises `InputError` for one that has no checks."""

    def __init__(self, writer: ReportWriter) -> None:
        self._checks = checks = Checks.load(writer.bank)
        inventory = Inventory.load(writer.folder)
        for slot in _slots_in(inventory, writer):
            if slot.step("plural") is None:  # a person's template may have a slot of its own
                checks.slots.setdefault(slot.key, SlotUsage(slots=[str(slot)]))
        self._slots = slots = Slots(checks.slots, writer.plans.inventory.profile)
        self._binder, self._judge = Binder(checks, slots), Judge(checks, slots)
        self._support, self._declared = Support(inventory), Declared(writer.settings.wording)
        read = [*checks.slots, *checks.outcomes, *inventory.tests, *self._declared.conditions]
        self._writer = writer.reading(CONTEXT.findall(" ".join(read)))

    def check(
        self, drafts: Sequence[Draft], is_wanted: Callable[[Draft], bool] = bool
    ) -> Iterator[Checked]:
        """A result for each wanted text, in order. All their records are one run's batch."""
        records, left = (draft.record for draft in drafts), iter(drafts)
        chunks = map(Chunk.of, iter(lambda: list(islice(records, _BATCH_RECORDS)), []))
        for batch in self._writer.batches(chunks, as_objects=True):
            given = list(islice(left, len(batch)))
            wanted = [row for row, draft in enumerate(given) if is_wanted(draft)]
            if not wanted:
                continue
            batch = batch.take(wanted)
            reports = self._writer.columns(batch, ReportOptions(), sections=True)["sections"]
            rows = zip(
                self._writer.views_of(batch), reports, map(given.__getitem__, wanted), strict=True
            )
            for (problem, views), sections, draft in rows:
                problem = draft.record.problem or problem
                if problem or not draft.prose:
                    yield Checked(draft.record.id, "failed", [], draft.text, problem or _NO_TEXT)
                else:
                    own = "\n\n".join(text for _, texts in sections for text in texts)
                    found = self._findings(draft.prose, views, own)
                    yield Checked.of(draft.record.id, draft.text, _in_text(found, draft))

    def _findings(self, text: str, views: list[View], report: str) -> list[Finding]:
        """`report` is the bank's own of the record. Its sentences are vouched for."""
        sentences = self._binder.read(text, views)
        own = OwnReport(report, views, self._binder, self._slots)
        judged, true = self._judge.judge(sentences, views), self._support.true_templates(views)
        findings = []
        for sentence in sentences:
            if not own.has(written := text[sentence[0].start : sentence[-1].end]):
                spans = self._spans(sentence, views, judged, true, own.compare(written, sentence))
                findings += [
                    Finding(kind, first.start, last.end, text[first.start : last.end], *rest)
                    for kind, first, last, *rest in _joined(spans, sentence)
                ]
        matched = {key for sentence in sentences for token in sentence for key in token.matches}
        lacking = self._checks.always_stated.difference(judged.stated, map(expression_of, matched))
        stated = self._judge.judge(own.sentences, views).stated if lacking else {}
        missing: dict[str, str] = {}
        for fact, token in stated.items():
            if fact in lacking:
                missing.setdefault(fact.partition(" ~ ")[0], report[token.start : token.end])
        return findings + [Finding("missing", None, None, None, *own) for own in missing.items()]

    def _spans(
        self,
        sentence: Sentence,
        views: list[View],
        judged: Judgement,
        true: int,
        differences: list[Mismatch] | None,
    ) -> Iterator[_Span]:
        """`differences` are from the bank's own sentence, if that has the same words."""
        found = [*(differences or ()), *sorted(judged.mismatches, key=lambda m: m.is_sure)]
        mismatches = {mismatch.token: mismatch for mismatch in found}
        if differences is None:
            doubted = set(self._support.unsupported(sentence, true)) - judged.confirmed.keys()
        else:
            doubted = {mismatch.token for mismatch in differences}
        for tokens, mismatch in self._declared.judge(sentence, views):
            for token in tokens:
                mismatches.pop(token, None)
                doubted.discard(token)
                if mismatch:
                    mismatches[token] = mismatch
                    doubted.add(token)
        for token in sentence:
            mismatch = mismatches.get(token)
            if mismatch and mismatch.field and (mismatch.is_sure or token in doubted):
                kind: Kind = "contradicted" if mismatch.is_sure else "unsupported"
                yield _Span(kind, token, token, mismatch.field, mismatch.expected)
            elif token in doubted:
                yield _Span("unsupported", token, token)


def _slots_in(inventory: Inventory, writer: ReportWriter) -> Iterator[Slot]:
    """Those of the bank's templates, and of its outline."""
    yield from (slot for template in inventory.templates for slot in slots_of(template.text))
    if isinstance(writer.plans, OutlinePlans):
        yield from (use for _, use in writer.plans.outline.uses if isinstance(use, Slot))


def _joined(spans: Iterable[_Span], sentence: Sentence) -> list[_Span]:
    """One span for each run of those that say the same."""
    joined: list[_Span] = []
    for span in spans:
        if joined and (last := joined[-1])[::3] == span[::3]:
            between = sentence[sentence.index(last.last) + 1 : sentence.index(span.first)]
            if sum(token.is_content for token in between) <= _BRIDGED * (not span.field):
                joined[-1] = last._replace(last=span.last)
                continue
        joined.append(span)
    return joined


def _in_text(findings: list[Finding], draft: Draft) -> list[Finding]:
    """With their places in the text as it was given, which may have markup and other spacing."""
    if draft.text == draft.prose or not findings:
        return findings
    places = [0] * len(draft.prose)
    for step in Indel.opcodes(draft.prose, draft.text):
        for offset, at in enumerate(range(step.src_start, step.src_end)):
            places[at] = step.dest_start + offset * (step.tag == "equal")
    moved = []
    for finding in findings:
        if finding.start is not None and finding.end:
            start, end = places[finding.start], places[finding.end - 1] + 1
            finding = finding._replace(start=start, end=end, text=draft.text[start:end])
        moved.append(finding)
    return moved
