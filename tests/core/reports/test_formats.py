import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_core.errors import InputError
from nlg_core.reports.language.english import article
from nlg_core.reports.language.formats import Names, slot_writer
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.learn.bind.figures import find_figures

NAMES = Names(
    codes={"x": {"nd": "North Dakota"}},
    definite={"* Institute": True, "Salk Institute": False},
    proper=["Dijon"],
)


def write(steps, value):
    return slot_writer(slots_of("{x" + steps + "}")[0], NAMES)({"x": value})


@pytest.mark.parametrize(
    ("steps", "value", "text"),
    [
        ("", "007", "007"),
        ("|commas", "1250000", "1,250,000"),
        ("|clock", "945", "09:45"),
        ("|scaled:words|round:1", "999960000", "1.0 billion"),
        ("|times:1000000|scaled:words|round:1", "1000", "1.0 billion"),
        ("|scaled:words|round:0", "1400000000", "1.4 billion"),
        ("|scaled:short|digits:3", "12345678", "12.3m"),
        ("|scaled:words|round:1", "850000", "850,000"),
        ("|scaled:words|round:1", "46", "46"),
        ("|scaled:words|round:1", "46.25", "46.3"),
        ("|digits:2", "6", "6"),
        ("|title", "MCLEAN AND O'DWYER VANS LLC", "McLean and O'Dwyer Vans LLC"),
        ("|title", "LLOYD-PARRY HT7", "Lloyd-Parry HT7"),
        ("|title", "deWitt LLC", "deWitt LLC"),
        ("|times:100|round:1", "0.081", "8.1"),
        ("|times:100|round:1", "-0.0002", "0.0"),
        ("|round:2", "2.675", "2.68"),
        ("|abs", "-3", "3"),
        ("|signed|round:1", "3", "+3.0"),
        ("|round:2|trim", "4.5", "4.5"),
        ("|ordinal", "112", "112th"),
        ("|ordinal", "22", "22nd"),
        ("|ordinal", "0", None),
        ("|ordinal|words:1000|capital", "82", "Eighty-second"),
        ("|words:10", "3", "three"),
        ("|commas|words:10", "1200", "1,200"),
        ("|commas", "about 5", None),
        ("|date:MMMM d, yyyy", "1897-04-09", "April 9, 1897"),
        ("|date:EEEE dth MMM", "2024-02-23", "Friday 23rd Feb"),
        ("|date:MMMM d, yyyy", "1897", None),
        ("|year", "1897-04-09", None),
        ("|name", "ND", "North Dakota"),
        ("|name", "ZZ", None),
        ("|short", "Norvik Ltd.", "Norvik"),
        ("|surname", "Alan Shepard", "Shepard"),
        ("|surname", "Philippe of Belgium", "Philippe of Belgium"),
        ("|the", "Norvik Institute", "the Norvik Institute"),
        ("|the", "Salk Institute", "Salk Institute"),
        ("|common", ["Sour cream", "Dijon mustard", "Eggs"], "sour cream, Dijon mustard and eggs"),
        ("|a", ["attic", "garage"], "an attic and a garage"),
        ("|plural:degree,degrees", "0", "degrees"),
        ("|plural:degree,degrees", "1", "degree"),
        ("|round:0|plural:degree,degrees", "1.2", "degree"),
    ],
)
def test_a_value_is_written(steps, value, text):
    assert write(steps, value) == text


@pytest.mark.parametrize(
    "phrase",
    [
        *("an 80%", "a 100-seat", "a university", "an hour", "an 11%", "a 110%", "an 18,000"),
        *("an MBA", "a NASA", "a European", "an umbrella", "a one-off", "an 8th", "an Italian"),
    ],
)
def test_the_article_goes_by_sound(phrase):
    wanted, _, rest = phrase.partition(" ")
    assert article(rest) == wanted


@pytest.mark.parametrize("steps", ["|comas", "|round:x", "|scaled:huge", "|plural:one"])
def test_a_wrong_step_is_refused(steps):
    with pytest.raises(InputError, match="step"):
        write(steps, "1")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.integers(0, 10**13),
    st.sampled_from(["|commas", "|scaled:words|round:1", "|scaled:k|digits:3", "|words:100"]),
)
def test_a_written_number_reads_back_as_its_value(number, steps):
    figure = find_figures(f"It was {write(steps, str(number))} then.")[0]
    assert abs(figure.value - number) <= figure.tolerance * 1.000001
