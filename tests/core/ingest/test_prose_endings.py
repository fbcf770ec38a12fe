from collections import Counter

from nlg_core.ingest.texts.prose import split_prose


def test_a_short_last_paragraph_is_no_heading():
    body, last = "The firm sold 40 cars in the week.", "The auditors gave a Gold grade."
    assert len(split_prose(f"{body}\n\n{last}", Counter())) == 2
    assert len(split_prose(f"{body}\n\nExternal links.", Counter())) == 1
