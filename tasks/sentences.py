"""The tasks that learn a sentence bank. Its pipeline says which reads which."""

from nlg_core.sentences import pipeline
from nlg_tasks.stages import stage_task

chunk_shard = stage_task(pipeline.chunk_shard)
cluster_words = stage_task(pipeline.cluster_words)
abstract_shard = stage_task(pipeline.abstract_shard)
merge_templates = stage_task(pipeline.merge_templates)
estimate_model = stage_task(pipeline.estimate_model)
merge_counts = stage_task(pipeline.merge_counts)
index_templates = stage_task(pipeline.index_templates)
index_lexemes = stage_task(pipeline.index_lexemes)
index_frames = stage_task(pipeline.index_frames)
