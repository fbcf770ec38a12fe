"""Plain text that shows its tables, lists and headings only by how it is laid out."""

from collections import Counter

from nlg_core.ingest.texts.prose import split_prose, without_soft_breaks

OPENING = "Thank you for your letter of last week, which we have now read with care."


def passages(text):
    return split_prose(f"{OPENING}\n\n{text}", Counter())[1:]


def test_a_table_of_two_columns_is_labels_and_values():
    table = "Item            Amount\n------          ------\nRent            $40\nTotal\t$55"
    assert [passage.text for passage in passages(table)] == ["Rent: $40", "Total: $55"]


def test_a_wider_table_is_left_out():
    table = "Levels in feet:\nSite        Now    Before\nAmes        11.0   8.2\nThat is a record."
    drops = Counter()
    assert split_prose(table, drops) == [("", "That is a record.")]
    assert drops == {"markup": 2}


def test_a_table_in_a_cell_is_not_run_into_a_sentence():
    cell = f"{OPENING}\nRent        $40\nTotal       $55"
    assert without_soft_breaks(cell) == cell


def test_gaps_in_a_short_report_make_no_table():
    text = "sw 10-14    easing by noon\nw 8-12    backing later"
    assert "easing by noon" in split_prose(text, Counter())[0].text


def test_a_long_label_line_does_not_run_into_the_next():
    lines = "Front: a bust that faces right, with a worn legend around it\nMark: TRS"
    assert [passage.text for passage in passages(lines)] == lines.split("\n")
    assert without_soft_breaks(lines) == lines.replace("\n", "\n\n")


def test_a_short_statement_right_above_a_paragraph_heads_it():
    assert passages("Your data is safe\nNo file was lost.") == [
        ("Your data is safe", "No file was lost.")
    ]


def test_such_a_statement_is_kept_where_it_opens_the_text():
    text = f"Dear Ada,\n\nYour claim was accepted\n{OPENING}"
    assert split_prose(text, Counter())[0].text == "Your claim was accepted"


def test_a_numbered_heading_is_no_item_of_a_list():
    text = "1. Your settlement\nWe will pay $40.\n\n2. Next steps\nYou must sign the form."
    assert [passage.section for passage in passages(text)] == ["Your settlement", "Next steps"]
