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


def test_a_greeting_in_a_cell_is_not_the_start_of_its_first_sentence():
    body = "Your order of 40 chairs left our depot this morning and will reach you on Friday."
    assert without_soft_breaks(f"Dear Ada,\n{body}") == f"Dear Ada,\n\n{body}"


def test_labels_that_stand_together_are_no_headings():
    text = "It has changed.\nCover: Full\nFee: $40\nThe fee is due.\nOutlook: Europe\nSales rose."
    passages = split_prose(text, Counter())
    assert [passage.text for passage in passages[1:3]] == ["Cover: Full", "Fee: $40"]
    assert [passage.section for passage in passages] == ["", "", "", "", "Outlook: Europe"]


def test_a_list_loses_its_numbers_and_a_wrapped_sentence_keeps_its_own():
    listed = split_prose("You have two tasks.\n1. Pay the fee\n2) Book a visit", Counter())
    assert [passage.text for passage in listed[1:]] == ["Pay the fee", "Book a visit"]
    wrapped = split_prose("The count fell to\n1. It then rose to\n12. That is all.", Counter())
    assert wrapped[0].text == "The count fell to 1. It then rose to 12. That is all."
