from collections import Counter

from nlg_core.ingest.texts.prose import split_prose, without_soft_breaks
from nlg_core.tag.boundaries import starts_sentence


def test_a_short_last_paragraph_is_no_heading():
    body, last = "The firm sold 40 cars in the week.", "The auditors gave a Gold grade."
    assert len(split_prose(f"{body}\n\n{last}", Counter())) == 2
    assert len(split_prose(f"{body}\n\nExternal links.", Counter())) == 1


def test_a_title_in_a_cell_is_not_the_start_of_its_first_sentence():
    body = "The firm sold 40 cars in the week, which was more than in any week of the year."
    assert without_soft_breaks(f"Main points\n{body}") == f"Main points\n\n{body}"
    assert without_soft_breaks(f"Sales at\nAcme rose. {body}") == f"Sales at Acme rose. {body}"


def test_a_label_after_a_stop_starts_a_sentence():
    words = ["SEAS", "4", "FT", ".", ".TONIGHT", "...", "CALM"]
    assert starts_sentence(words, 4, spaced=True)
    assert not starts_sentence([*words[:4], ".", "Calm"], 4, spaced=True)
