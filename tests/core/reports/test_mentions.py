import pytest

from nlg_core.reports.language.formats import Names
from nlg_core.reports.learn.bind.mentions import Haystack, find_mentions
from nlg_core.reports.learn.bind.resolve import longest


def found(text, value):
    mentions = find_mentions(Haystack(text), {"x": value}, Names())
    return [text[group[0].start : group[0].end] for group in longest(mentions)]


@pytest.mark.parametrize(
    ("text", "value", "span"),
    [
        ("Born April 9, 1897, in Ohio.", "1897-04-09", "April 9, 1897"),
        ("Due on the 3rd of May 2024.", "2024-05-03", "3rd of May 2024"),
        ("Sales of $1,250,000.", "1250000", "1,250,000"),
        ("Sales of $1.2 million.", "1249000", "1.2 million"),
        ("Sales of £1.2bn.", "1200", "1.2bn"),
        ("A margin of 8.1%.", "0.0812", "8.1"),
        ("It fell 3%.", "-0.03", "3"),
        ("About 5,000 came.", "4870", "5,000"),
        ("It has twenty-one rooms.", "21", "twenty-one"),
        ("The Eighty-second Congress.", "82", "Eighty-second"),
        ("It weighs 18g.", "18.0", "18"),
        ("It opens at 09:45.", "0945", "09:45"),
        ("Near CAFE  ROUGE today.", "Café Rouge", "CAFE  ROUGE"),
        ("Owned by O’Neil.", "O'Neil", "O’Neil"),
        ("By Lyle and Stern.", ["Stern", "Lyle"], "Lyle and Stern"),
        ("Later, Norvik grew.", "Norvik Holdings Ltd.", "Norvik"),
    ],
)
def test_a_value_is_found_however_it_is_written(text, value, span):
    assert found(text, value) == [span]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("It sold 1,250 and 25.5 and 125.", "25"),
        ("The A380 left.", "380"),
        ("It was 5,000 exactly.", "4870"),
        ("A public house.", "pub"),
        ("Smith's shop.", "S"),
        ("Born in Ohio.", "IN"),
        ("Model 2025.", "20-25"),
        ("By Lyle, who met Stern.", ["Stern", "Lyle"]),
    ],
)
def test_a_value_is_not_found_inside_something_else(text, value):
    assert found(text, value) == []
