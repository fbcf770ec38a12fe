"""A learned outline beside its bank: outline.py PROJECT RECORDS [ROWS].

Prints its lines; the share of the facts in the bank's reports that its own reports have, and the
other way round; the lines that its backtest contradicts; and its CPU time for ROWS of these
records, as a share of the bank's.
"""

import json
import sys
import time
from itertools import cycle, islice

from nlg_core.banks.known_fields import known_fields
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.ingest.records import read_records
from nlg_core.reports.check.backtest.history import read_history
from nlg_core.reports.check.backtest.lines import backtest
from nlg_core.reports.language.outline.nodes import Source
from nlg_core.reports.learn.page.page import learned_outline
from nlg_core.reports.model import fields_behind
from nlg_core.reports.write.writer import ReportOptions, ReportWriter
from nlg_core.settings.project import Project


def said(writer, records):
    reports, inventory = list(writer.write(records)), writer.plans.inventory
    says = {template.template_id: template.says for template in inventory.templates}
    return {
        (row, name)
        for row, report in enumerate(reports)
        for key in report.templates
        for said in says[key]
        for name in fields_behind(said)
    }


def seconds(writer, chunk):
    start = time.process_time()
    for batch in writer.batches([chunk], as_objects=False, apart=True):
        writer.columns(batch, ReportOptions())
    return time.process_time() - start


def main(folder, source, rows="100000"):
    project = Project.load(folder)
    settings = project.settings
    with project.store.open() as bank:
        text = learned_outline(bank, settings.reports)
        writers = [
            ReportWriter(bank.path, settings.reports, outline=o) for o in (None, Source(text))
        ]
        records = list(read_records(source, settings.corpus, known=known_fields(bank.path)))
        theirs, ours = (said(writer, records) for writer in writers)
        results = backtest(writers[1], read_history(bank.path)).lines
        chunk = Chunk.of(list(islice(cycle(records), int(rows))))
        times = [min(seconds(writer, chunk) for _ in range(2)) for writer in writers]
    found = {
        "lines": sum(bool(line) and not line.startswith("//") for line in text.splitlines()),
        "of_the_banks_facts_pct": round(100 * len(theirs & ours) / len(theirs), 1),
        "also_in_the_bank_pct": round(100 * len(theirs & ours) / len(ours), 1),
        "contradicted": [f"{found.line}: {found.why}" for found in results if found.is_false],
        "time_ratio": round(times[1] / times[0], 2),
    }
    print(json.dumps(found))


if __name__ == "__main__":
    main(*sys.argv[1:])
