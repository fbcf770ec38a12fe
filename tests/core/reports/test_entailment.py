import pytest

from nlg_core.reports.learn.admit.entailment import Entailment
from nlg_core.tag import entailment_files

PAIRS = [
    ("A van returned late.", "A van came back late."),
    ("The wind is from the north.", "The wind is from the west."),
    ("The wind speed of Ada is 30 mph.", "For Ada, winds were near 30 mph."),
    ("Norvik posted sales of $5 million in April, " * 3, "Norvik reported sales of $5 million."),
    ("It rose.", "It surged."),
]


def test_the_chances_are_those_that_transformers_gives(tmp_path):
    import torch
    from tokenizers import Tokenizer
    from transformers import DebertaV2ForSequenceClassification

    folder = entailment_files.get()
    model = DebertaV2ForSequenceClassification.from_pretrained(folder)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    with torch.inference_mode():
        logits = [model(torch.tensor([tokenizer.encode(*pair).ids])).logits[0] for pair in PAIRS]
    expected = [row.softmax(-1)[model.config.label2id["entailment"]].item() for row in logits]
    assert Entailment(tmp_path).chances(PAIRS) == pytest.approx(expected, abs=0.005)


def test_a_long_pair_is_not_judged_by_its_start(tmp_path):
    short = PAIRS[0]
    long = (short[0], short[1] + " It was red." * 30)
    likely, unlikely = Entailment(tmp_path).chances([short, long])
    assert likely > 0.9 and unlikely == 0
