"""Put sentences of a built project's history to its judge."""

from nlg_core.banks.learning import read_corpus, tag_corpus
from nlg_core.reports.learn.admit.entailment import Entailment
from nlg_core.reports.learn.admit.proposal import Cut, Join, Proposal
from nlg_core.reports.learn.bind.stage import explain
from nlg_core.reports.learn.bind.texts import spell_out
from nlg_core.reports.learn.sentences.tree import keep
from nlg_core.reports.learn.stage import Learner
from nlg_core.settings.project import Project
from nlg_core.store.runner import LocalRunner


def learner_of(project):
    opened = Project.load(project)
    runner, settings = LocalRunner(opened.store.cache), opened.settings.reports
    tagged = tag_corpus(opened, runner, read_corpus(opened, runner))
    return Learner(runner.run(explain, False, tagged, settings, None), settings)


def judge_of(learner, project, *, model=True):
    opened = Project.load(project)
    entailment = Entailment(LocalRunner(opened.store.cache).memo("entailment").path, model)
    return learner.judge(opened.settings.reports, entailment)


def commonest(learner, wording):
    found = [p for p in learner.patterns if wording in spell_out(p.words)]
    return max(found, key=lambda pattern: len(pattern.units))


def failed(judge, pattern, words=None, joins=()):
    proposal = Proposal(words or pattern.words, pattern.words, pattern.flat, joins=joins)
    return {fault.reason.test for fault in judge.admit(proposal, pattern.units).faults}


def proposal_without(pattern, first, last, kind, skip=0):
    """A sentence without the words from `first`, which is passed `skip` times, to `last`."""
    texts = [word.slot.token if word.slot else word.text for word in pattern.words]
    start = [index for index, text in enumerate(texts) if text == first][skip]
    end = texts.index(last, start) + 1
    rest = keep(pattern.words, [*range(start), *range(end, len(texts))])
    join = Join(start, kind, tuple(pattern.words[start:end]))
    return Proposal(rest, pattern.words, pattern.flat, joins=(join,))


def cut(judge, pattern, first, last, kind=Cut.SPAN):
    """The tests that a sentence fails without the words from `first` to `last`."""
    proposal = proposal_without(pattern, first, last, kind)
    return failed(judge, pattern, proposal.words, proposal.joins)
