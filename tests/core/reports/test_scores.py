from nlg_core.corpus.records import Record
from nlg_core.reports.check.scores import Case, chance_of_no_gain, unsupported_tokens

CASES = [Case(Record(str(n), {}), [f"the shop sold {n} red hats today"]) for n in range(30)]
RIGHT = [case.references[0] for case in CASES]


def test_only_a_consistent_gain_is_significant():
    wrong = [text.replace("red", "blue") for text in RIGHT]
    assert chance_of_no_gain(RIGHT, wrong, CASES, 0) < 0.01
    assert chance_of_no_gain(wrong, RIGHT, CASES, 0) == 1
    assert chance_of_no_gain(RIGHT, wrong[:1] + RIGHT[1:], CASES, 0) > 0.2


def test_names_and_numbers_from_nowhere_are_unsupported():
    case = Case(Record("1", {"town": "Leeds"}), ["It is in Yorkshire."])
    assert unsupported_tokens(["It is in Leeds, Yorkshire, near Hull, 12 miles off"], case) == [
        "Hull",
        "12",
    ]
