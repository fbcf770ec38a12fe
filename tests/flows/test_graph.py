"""A build as Prefect's page draws it. No test here names a learning stage."""

import re
from importlib import import_module

import prefect_api
import pytest
import shops
from prefect import Task
from processes import PHRASEMILL, run

from nlg_core.banks import learning
from nlg_core.settings.project import Project
from nlg_core.store.runner import LocalRunner
from nlg_flows.build import build


def learning_stages(folder):
    """The stages that a build with no Prefect learns by, in order."""
    project = Project.load(folder)
    reader, learner = LocalRunner(project.store.cache), LocalRunner(project.store.cache)
    tagged = learning.tag_corpus(project, reader, learning.read_corpus(project, reader))
    learning.learn(project, learner, tagged, project.curation, None)
    return list(learner.counts)


@pytest.mark.parametrize("kind", ["report", "sentence"])
def test_each_stage_has_its_task_and_its_place_in_the_flows_description(kind, request):
    ran = learning_stages(request.getfixturevalue(f"shop_{kind}s"))
    described = re.search(rf"A {kind} bank is learned by: ([^.]+)\.", build.description)[1]
    listed = re.findall(r"\w+", described)
    assert [name for name in listed if name in ran] == ran, "mend the list in flows/build.py"
    module = vars(import_module(f"nlg_tasks.{kind}s"))
    tasks = {name: task.name for name, task in module.items() if isinstance(task, Task)}
    assert tasks == {name: name for name in listed}, f"mend the list in tasks/{kind}s.py"


def build_and_read_the_graph(folder, url):
    built = run(*PHRASEMILL, "build", "-p", folder, PREFECT_API_URL=url)
    assert built.returncode == 0, built.stderr
    graph = prefect_api.graph(url, prefect_api.flow_runs(url, folder)[-1], last="record_bank")

    stages = learning_stages(folder)
    assert {node.name for node in graph if not node.parents} == {"read_files"}
    assert {node.name for node in graph if "phrasemill-learn" in node.tags} == set(stages)
    for node in graph:
        if node.name in stages:
            assert {"read_files", "tag_shard"} <= node.ancestors(), node.name
    (promote,) = (node for node in graph if node.name == "promote")
    assert promote.ancestors() == {
        *("read_files", "sum_up_corpus", "tag_shard", *stages, "publish_bank", "check_gate")
    }
    return graph


def test_shards_fan_out_and_each_is_followed_by_its_own(tmp_path, prefect_url):
    shops.make_project(tmp_path, shops.SENTENCES)
    rows = [{"id": n, "text": row["text"]} for n, row in enumerate(shops.history() * 30)]
    shops.write_csv(tmp_path / "history.csv", rows)
    graph = build_and_read_the_graph(tmp_path, prefect_url)
    assert {node.state for node in graph} == {"Completed"}

    tagging = [node for node in graph if node.name == "tag_shard"]
    assert len(tagging) == len(list(tmp_path.glob("store/cache/read_files-*/out/shards/*"))) > 1
    for shard in tagging:
        assert [parent.name for parent in shard.parents] == ["read_files"]
        assert any(node.parents == [shard] for node in graph)


def test_a_rebuild_has_the_whole_graph_with_its_cached_stages_marked(shop_reports, prefect_url):
    path = shop_reports / "phrasemill.toml"
    path.write_text("seed = 1\n" + path.read_text())
    graph = build_and_read_the_graph(shop_reports, prefect_url)
    assert [node.state for node in graph if node.name == "tag_shard"] == ["Cached"]
    assert "Completed" in {node.state for node in graph if "phrasemill-learn" in node.tags}
