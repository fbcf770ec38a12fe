"""The tasks that read and tag a corpus, for either kind of bank."""

from nlg_core.ingest import stages as ingest
from nlg_core.tag import stages as tag
from nlg_tasks.stages import stage_task

read_files = stage_task(ingest.read_files)
keep_records = stage_task(ingest.keep_records)
sum_up_corpus = stage_task(ingest.sum_up_corpus)
tag_shard = stage_task(tag.tag_shard)
keep_annotation = stage_task(tag.keep_annotation)
