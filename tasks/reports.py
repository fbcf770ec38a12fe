"""The tasks that learn a report bank. Its pipeline says which reads which."""

from nlg_core.reports import pipeline
from nlg_tasks.stages import stage_task

explain = stage_task(pipeline.explain)
learn_templates = stage_task(pipeline.learn_templates)
learn_checks = stage_task(pipeline.learn_checks)
replay_choices = stage_task(pipeline.replay_choices)
find_concepts = stage_task(pipeline.find_concepts)
train_ranker = stage_task(pipeline.train_ranker)
curate = stage_task(pipeline.curate)
gather_statistics = stage_task(pipeline.gather_statistics)
store_plans = stage_task(pipeline.store_plans)
write_tables = stage_task(pipeline.write_tables)
keep_history = stage_task(pipeline.keep_history)
evaluate_trial = stage_task(pipeline.evaluate_trial)
