"""Decisions and their undoing, on a bank of templates made by hand."""

import random

import pytest

from nlg_core.errors import InputError
from nlg_core.reports.curation.actions import curating
from nlg_core.reports.curation.decisions import Decisions
from nlg_core.reports.curation.known import Known
from nlg_core.reports.curation.model import Curation, Entry, read_curation
from nlg_core.reports.curation.written import to_template
from nlg_core.settings.project import Project

SOLD, TOWN, STAFF = "It sold {sales}.", "It is in {town}.", "It has {staff} staff."
HIGH, LOW, ODD = "sales > 500", "sales < 100", "staff > 9"


def key(text, when=""):
    return Entry(text=text, when=when).template_id


def learned():
    rows = [(SOLD, HIGH, "c1"), (SOLD, LOW, "c1"), (TOWN, "", "c2"), (STAFF, "", "c3")]
    rows += [(SOLD, ODD, None)]
    changes = {"origin": "sentence", "approved": False}
    return [
        to_template(Entry(text=text, when=when)).model_copy(
            update=changes | {"concept_id": concept, "reason": None if concept else "rare"}
        )
        for text, when, concept in rows
    ]


class Editor:
    """Makes each decision as a command of its own."""

    def __init__(self, folder):
        (folder / "phrasemill.toml").write_text('kind = "reports"')
        self.project = Project.load(folder)
        self.known = Known(self.project, None)
        self.known.templates = {template.template_id: template for template in learned()}

    def __call__(self, action, *values, **named):
        with curating(self.project, self.known) as curator:
            return "\n".join(getattr(curator, action)(*values, **named))

    def undo(self, about=None):
        with curating(self.project, self.known) as curator:
            return curator.undoer.last_about(about) if about else curator.undoer.action()

    @property
    def file(self):
        return read_curation(self.project.curation)

    @property
    def usable(self):
        templates = Decisions(learned(), self.file).templates.values()
        return {(t.text, t.conditions) for t in templates if t.reason is None}


@pytest.fixture
def editor(tmp_path):
    return Editor(tmp_path)


@pytest.mark.parametrize(
    ("first", "second", "about"),
    [
        (("add", {"text": "A {x}."}), ("edit", key("A {x}."), "B {x}."), key("B {x}.")),
        (("edit", key(TOWN), "A {x}."), ("edit", key("A {x}."), "B {x}."), key("B {x}.")),
        (("edit", key(TOWN), "A {x}."), ("edit", key(TOWN), "B {x}."), key(TOWN)),
        (("approve", key(TOWN)), ("edit", key(TOWN), "B {x}."), key("B {x}.")),
        (("approve", key(TOWN)), ("reject", key(TOWN)), key(TOWN)),
        (("edit", key(TOWN), "A {x}."), ("reject", key("A {x}.")), key("A {x}.")),
        (("merge", ["c1", "c2"]), ("merge", ["c1"], "Name"), "c1"),
        (("merge", ["c1", "c2"]), ("merge", ["c1", "c3"]), "c1"),
        (("set", {"ban": ["a"]}), ("set", {"ban": ["b"], "prefer": "shorter"}), None),
    ],
)
def test_undo_goes_back_one_step(editor, first, second, about):
    editor(*first)
    between = editor.file
    editor(*second)
    assert editor.file != between
    editor.undo(about)
    assert editor.file == between
    editor.undo()
    assert editor.file == Curation()
    with pytest.raises(InputError, match="nothing to undo"):
        editor.undo()


@pytest.mark.parametrize("seed", [0, 1, 2, 7, 49])
def test_any_run_of_decisions_is_undone_state_by_state(editor, seed):
    chance, states = random.Random(seed), [editor.file]
    for _ in range(25):
        own = [entry.template_id for entry in (*editor.file.add, *editor.file.edit)]
        some, text = chance.choice([*editor.known.templates, *own]), chance.choice([SOLD, "{y}."])
        decision = chance.choice(
            [
                ("approve", some),
                ("reject", some),
                ("edit", some, text, chance.choice([None, HIGH, "y > 1"])),
                ("add", {"text": text}),
                ("merge", chance.sample(["c1", "c2", "c3"], 2), chance.choice([None, "Name"])),
            ]
        )
        try:
            editor(*decision)
        except InputError as error:
            assert "changes nothing" in str(error)
        if entries(editor.file) != entries(states[-1]):
            states.append(editor.file)
    assert len(states) > 12
    for state in reversed(states[:-1]):
        editor.undo()
        assert entries(editor.file) == entries(state)


def entries(curation):
    return {kind: sorted(map(repr, found)) for kind, found in curation}


def test_a_step_that_a_later_one_builds_on_waits_for_it(editor):
    editor("add", {"text": "A {x}."})
    editor("edit", key("A {x}."), "B {x}.")
    editor("edit", key("B {x}."), "C {x}.")
    editor("reject", key(TOWN))
    with pytest.raises(InputError, match=r"First undo this: .*C \{x\}"):
        editor.undo(key("A {x}."))
    editor.undo(key("C {x}."))
    assert ([e.text for e in editor.file.add], len(editor.file.reject)) == (["B {x}."], 1)


def test_what_was_written_by_hand_can_be_undone_and_put_back(editor):
    editor("add", {"text": "A {x}."})
    editor.project.curation.write_text('[[add]]\ntext = "By hand {x}."\n')
    by_hand = editor.file
    with pytest.raises(InputError, match="nothing to undo"):
        editor.undo()
    editor.undo(key("By hand {x}."))
    assert editor.file == Curation()
    editor.undo()
    assert editor.file == by_hand


def test_a_rejected_addition_is_kept_and_can_be_approved_again(editor):
    editor("add", {"text": "A {x}.", "when": "x > 1"})
    editor("reject", key("A {x}.", "x > 1"))
    assert ("A {x}.", "x > 1") not in editor.usable
    editor("approve", key("A {x}.", "x > 1"))
    assert ("A {x}.", "x > 1") in editor.usable


def test_rejecting_an_edit_rejects_the_new_wording_alone(editor):
    editor("edit", key(SOLD, HIGH), "A lot: {sales}.", twins=False)
    assert "original stays out" in editor("reject", key("A lot: {sales}.", HIGH))
    assert editor.usable == {(SOLD, LOW), (TOWN, ""), (STAFF, "")}
    assert editor.file.reject == [] and editor.file.edit[0].text == "A lot: {sales}."


def test_approving_a_template_leaves_its_twins_rejected(editor):
    editor("reject", key(SOLD, LOW))
    assert f"stays rejected when {LOW}" in editor("approve", key(SOLD, HIGH))
    assert editor.usable == {(SOLD, HIGH), (TOWN, ""), (STAFF, "")}
    editor("reject", key(SOLD, HIGH))
    assert editor.usable == {(TOWN, ""), (STAFF, "")}


def test_an_edit_reaches_the_twins_in_use_each_time(editor):
    assert f"also used when {LOW}" in editor("edit", key(SOLD, HIGH), "A {sales}.")
    for about, text in ((key("A {sales}.", LOW), "B {sales}."), (key(SOLD, HIGH), "C {sales}.")):
        editor("edit", about, text)
        assert editor.usable == {(text, HIGH), (text, LOW), (TOWN, ""), (STAFF, "")}


def test_words_that_come_with_new_conditions_stay_off_the_twins(editor):
    notes = editor("edit", key(SOLD, HIGH), "A record {sales}.", "sales > 900")
    assert f"stays in use when {LOW}" in notes
    assert {("A record {sales}.", "sales > 900"), (SOLD, LOW)} < editor.usable


def test_an_edit_does_not_bring_back_a_rejected_twin(editor):
    editor("reject", key(SOLD, LOW))
    editor("edit", key(SOLD, HIGH), "A {sales}.")
    assert editor.usable == {("A {sales}.", HIGH), (TOWN, ""), (STAFF, "")}
