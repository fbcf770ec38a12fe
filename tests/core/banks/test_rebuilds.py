import hashlib
import json

import pytest
import shops

import nlg_core
from nlg_core.banks.build import build_bank
from nlg_core.settings.project import Project
from nlg_core.store.runner import LocalRunner

EARLY_STAGES = {"read_files", "tag_shard"}


def rebuild(folder):
    """The result of a build, and the stages that it ran."""
    project = Project.load(folder)
    runner = LocalRunner(project.store.cache)
    result = build_bank(project, runner)
    assert runner.counts.keys() > EARLY_STAGES
    return result, {name for name, count in runner.counts.items() if count.ran}


def current(folder):
    return Project.load(folder).store.linked()


def write_history(folder, rows):
    shops.write_csv(folder / "history.csv", rows)


def reword_all_but_the_held_out_months(folder):
    """A corpus whose bank writes unlike the texts that both banks are scored on."""
    write_history(
        folder, shops.history(shops.MONTHS[:-1], shops.STILTED) + shops.history(shops.MONTHS[-1:])
    )


def reject_a_template(folder, phrasemill):
    with nlg_core.Mill(folder) as mill:
        template = mill.report(shops.records()[0]).templates[0]
    assert phrasemill("curate", "reject", template).code == 0


@pytest.mark.parametrize("kind", ["shop_reports", "shop_sentences"])
def test_with_nothing_changed_nothing_runs_or_is_published(kind, request):
    folder = request.getfixturevalue(kind)
    shops.add_settings(folder, "[run]\nworkers = 7")
    result, ran = rebuild(folder)
    assert (result.status, ran) == ("unchanged", set())
    assert Project.load(folder).store.versions() == [result.version]


@pytest.mark.parametrize(
    "project_file", [shops.REPORTS, shops.SENTENCES], ids=["reports", "sentences"]
)
def test_the_bank_is_the_same_whatever_the_workers(project_file, request, tmp_path):
    built = request.getfixturevalue(f"built_shop_{request.node.callspec.id}")
    assert nlg_core.build(shops.make_project(tmp_path, project_file), workers=2).version == current(
        built
    )


def test_the_manifest_has_the_corpus_files_hash(shop_reports):
    manifest = json.loads((shop_reports / "store/current/manifest.json").read_text())
    digest = hashlib.sha256((shop_reports / "history.csv").read_bytes()).hexdigest()
    assert manifest["inputs"] == {"history.csv": digest}


def test_a_setting_reruns_only_the_stages_after_it(shop_reports):
    path = shop_reports / "phrasemill.toml"
    path.write_text("seed = 1\n" + path.read_text())
    result, ran = rebuild(shop_reports)
    assert result.status == "published"
    assert ran and not ran & EARLY_STAGES


def test_a_significant_drop_keeps_the_old_bank_in_use(shop_reports, phrasemill):
    old = current(shop_reports)
    reword_all_but_the_held_out_months(shop_reports)
    for _ in range(2):
        outcome = phrasemill("build", "--direct")
        assert (outcome.code, current(shop_reports)) == (1, old)
        assert "significantly below" in outcome.err
    changes = phrasemill("banks", "diff", "--records", "records.csv").out
    assert "Headcount" in changes and "{+" in changes and "20 of 20 reports would change" in changes
    new = json.loads(phrasemill("banks", "list", "--format", "json").out)[-1]["version"]
    assert phrasemill("report", "records.csv", "--bank", new).rows[0]["bank"] == new
    assert phrasemill("banks", "use", new).code == phrasemill("build", "--direct").code == 0
    assert current(shop_reports) == new


def test_curation_alone_never_fails_the_gate(shop_reports, phrasemill):
    reject_a_template(shop_reports, phrasemill)
    result, ran = rebuild(shop_reports)
    assert result.status == "published"
    assert not ran & EARLY_STAGES


@pytest.mark.parametrize(("worse", "status"), [(False, "published"), (True, "rejected")])
def test_new_curation_neither_causes_nor_hides_a_drop(shop_reports, phrasemill, worse, status):
    reject_a_template(shop_reports, phrasemill)
    write_history(shop_reports, shops.history()[1:])
    if worse:
        reword_all_but_the_held_out_months(shop_reports)
    assert rebuild(shop_reports)[0].status == status


def test_a_minimum_gates_either_kind(shop_sentences):
    write_history(shop_sentences, shops.history()[1:])
    shops.add_settings(shop_sentences, '[gate]\nminimum = { "tables.templates" = 100000 }')
    with pytest.raises(nlg_core.PhrasemillError, match="below the minimum of 100000"):
        nlg_core.build(shop_sentences)


def test_a_rollback_holds_until_the_inputs_change(shop_reports, phrasemill):
    first = current(shop_reports)
    write_history(shop_reports, shops.history()[1:])
    second = rebuild(shop_reports)[0].version
    phrasemill("banks", "use", first)
    assert (rebuild(shop_reports)[0].status, current(shop_reports)) == ("unchanged", first)
    write_history(shop_reports, shops.history()[2:])
    assert rebuild(shop_reports)[0].version == current(shop_reports) not in (first, second)


def test_undoing_a_change_brings_the_old_bank_back(shop_reports):
    first = current(shop_reports)
    for rows in (shops.history()[1:], shops.history()):
        write_history(shop_reports, rows)
        result, ran = rebuild(shop_reports)
    assert (result.status, current(shop_reports), ran) == ("published", first, set())


def test_prune_keeps_what_the_next_rebuild_needs(shop_reports, phrasemill):
    first, entries = current(shop_reports), set((shop_reports / "store/cache").glob("tag_shard-*"))
    write_history(shop_reports, shops.history()[1:])
    rebuild(shop_reports)
    assert phrasemill("banks", "prune", "--keep", 1).out == f"{first}\n"
    assert entries and not any(entry.exists() for entry in entries)
    assert rebuild(shop_reports)[1] == set()


def test_a_build_mends_a_damaged_bank(shop_reports, phrasemill):
    (shop_reports / "store/current/tables/templates.parquet").write_bytes(b"")
    outcome = phrasemill("report", "records.csv")
    assert (outcome.code, "phrasemill build" in outcome.err) == (2, True)
    assert "damaged" in phrasemill("banks", "list").out
    nlg_core.build(shop_reports)
    assert phrasemill("report", "records.csv").code == 0
