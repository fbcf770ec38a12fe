import pytest

from nlg_core.corpus.articles import article


@pytest.mark.parametrize(
    "phrase",
    [
        *("an hour", "a university", "an umbrella", "a one", "a unanimous", "an unimportant"),
        *("an 80", "a 180", "an 18", "an $8 fee", "an MP", "a UN", "an HTML", "a NASA"),
    ],
)
def test_the_article_goes_by_sound(phrase):
    wanted, _, rest = phrase.partition(" ")
    assert article(rest) == wanted
