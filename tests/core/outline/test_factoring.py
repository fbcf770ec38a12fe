"""Joining templates into one line never changes what may be said."""

from itertools import product

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from nlg_core.reports.language.conditions import parse_conditions
from nlg_core.reports.language.outline.nodes import Either, If, Sentence, Source
from nlg_core.reports.language.outline.parse import parse_outline
from nlg_core.reports.language.outline.show import show_line
from nlg_core.reports.learn.page.factor import Factorer, Variant, tokens_of

STARTS = {"Sales rose": "a > b", "Sales fell": "a < b", "Sales held": "a = b", "Sales came": ""}
MIDDLES = {"": "", " in the north": "c = 'n'", " in the south": "c in ('s', 'se')"}
ENDS = {".": "", ", a record.": "d = 'yes'", ", again.": "d != 'yes' and c is not empty"}
RECORDS = [
    {name: value for name, value in zip("abcd", values, strict=True) if value}
    for values in product("12", ["1", "2", ""], ["n", "s", "w", ""], ["yes", "no", ""])
]


def holds(conditions, record):
    return all(condition.holds(record) for condition in conditions)


def texts(nodes, record):
    """All that some nodes can give, by a plain reading of the manual."""
    found = {""}
    for node in nodes:
        if isinstance(node, If):
            own = texts(
                next((body for when, body in node.branches if holds(when, record)), ()), record
            )
        elif isinstance(node, Either):
            own = {text for o in node.options for text in texts(o, record) if text.strip() or not o}
        else:
            own = {str(node)}
        found = {first + last for first in found for last in own}
    return found


@settings(phases=[Phase.generate], derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(
        st.tuples(*map(st.sampled_from, map(list, (STARTS, MIDDLES, ENDS)))),
        min_size=1,
        max_size=7,
        unique=True,
    )
)
def test_a_joined_line_is_said_where_its_templates_are_and_only_in_true_words(chosen):
    def written(start, middle, end):
        when = " and ".join(filter(None, (STARTS[start], MIDDLES[middle], ENDS[end])))
        return f"{start} to {{a}} units{middle} this week{end}", parse_conditions(when)

    templates = [written(*parts) for parts in chosen]
    variants = [Variant(tokens_of(text), frozenset(when)) for text, when in templates]
    (line,) = parse_outline(Source(show_line(Factorer(frozenset()).line(variants)))).lines
    assert isinstance(line, Sentence)
    sound = [written(*parts) for parts in product(STARTS, MIDDLES, ENDS)]
    for record in RECORDS:
        said = {
            " ".join(text.split()).replace(" ,", ",").replace(" .", ".")
            for text in texts(line.body, record)
        } - {"", "."}
        assert said <= {text for text, when in sound if holds(when, record)}
        assert said or not any(holds(when, record) for _, when in templates)
