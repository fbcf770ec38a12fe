"""Model-written, model-labelled sentences in Universal Dependencies, and Stanza models of them."""

import json
import sys
from pathlib import Path

# word/tag/head/relation[/lemma[/entity]]. "+" glues a word to the one before, "~" as one token.
_TREES = """
The/DT/2/det mill/NN/6/nsubj is/VBZ/6/cop/be near/IN/6/case the/DT/6/det river/NN/0/root
+././6/punct

Anna/NNP/3/nsubj//B-PERSON Berg/NNP/1/flat//I-PERSON sells/VBZ/0/root/sell bread/NN/3/obj
+,/,/6/punct cakes/NNS/4/conj/cake and/CC/8/cc tea/NN/4/conj +././3/punct

The/DT/2/det house/NN/4/nsubj:pass was/VBD/4/aux:pass/be built/VBN/0/root/build by/IN/6/case
farmers/NNS/4/obl:agent/farmer in/IN/8/case 1990/CD/4/obl//B-DATE +././4/punct

She/PRP/2/nsubj wants/VBZ/0/root/want to/TO/4/mark buy/VB/2/xcomp a/DT/6/det bag/NN/4/obj
of/IN/8/case apples/NNS/6/nmod/apple +././2/punct

We/PRP/2/nsubj met/VBD/0/root/meet the/DT/4/det man/NN/2/obj who/WP/6/nsubj owns/VBZ/4/acl:relcl/own
the/DT/8/det shop/NN/6/obj +././2/punct

John/NNP/3/nmod:poss//B-PERSON ~'s/POS/1/case dog/NN/6/nsubj is/VBZ/6/cop/be very/RB/6/advmod
old/JJ/0/root +././6/punct

There/EX/2/expl is/VBZ/0/root/be a/DT/4/det problem/NN/2/nsubj +././2/punct

They/PRP/2/nsubj left/VBD/0/root/leave after/IN/4/mark eating/VBG/2/advcl/eat the/DT/6/det
cake/NN/4/obj +././2/punct

He/PRP/2/nsubj stayed/VBD/0/root/stay because/IN/6/case of/IN/3/fixed the/DT/6/det rain/NN/2/obl
+././2/punct

It/PRP/2/nsubj costs/VBZ/0/root/cost $/$/2/obj +30/CD/3/nummod//B-MONEY +././2/punct
"""
SENTENCES = _TREES.split("\n\n")
_UNIVERSAL = {"N": "NOUN", "V": "VERB", "D": "DET", "I": "ADP", "J": "ADJ", "P": "PRON"}


def words(sentence):
    """Each word's joint, text, tag, head (from 1), relation, lemma and entity."""
    for item in sentence.split():
        joint = item[0] if item[0] in "+~" else " "
        text, tag, head, relation, lemma, entity, *_ = [*item.lstrip("+~").split("/"), "", ""]
        lemma = lemma or (text if tag == "NNP" else text.lower())
        yield joint, text, tag, int(head), relation, lemma, entity or "O"


def text(sentence):
    return "".join(joint.strip("+~") + word for joint, word, *_ in words(sentence)).strip()


def conllu(sentences=SENTENCES):
    lines = []
    for sentence in sentences:
        rows = list(words(sentence))
        lines.append(f"# text = {text(sentence)}")
        for number, (_, word, tag, head, relation, lemma, entity) in enumerate(rows, 1):
            joint, following, *_ = rows[number] if number < len(rows) else (" ", "")
            if joint == "~":
                lines.append("\t".join([f"{number}-{number + 1}", word + following, *"_" * 8]))
            notes = f"NER={entity}" + "|SpaceAfter=No" * (joint == "+")
            upos = _UNIVERSAL.get(tag[0], "X")
            cells = (number, word, lemma, upos, tag, "_", head, relation, "_", notes)
            lines.append("\t".join(map(str, cells)))
        lines.append("")
    return "\n".join(lines) + "\n"


def train_stanza(folder):
    """Train tiny models that know these sentences by heart, laid out as a download would be."""
    from stanza.models import lemmatizer, mwt_expander, ner_tagger, parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    gold, plain, labels, mwt, ner = (
        folder / f"en_tiny.{n}" for n in ("conllu", "txt", "toklabels", "mwt.json", "json")
    )
    gold.write_text(conllu(SENTENCES * 2))
    plain.write_text(
        " ".join(map(text, SENTENCES)) + "\n\n" + "\n\n".join(map(text, SENTENCES)) + "\n"
    )
    ner.write_text(json.dumps([list(_entity_tokens(sentence)) for sentence in SENTENCES]))
    prepare_tokenizer_data.main(list(map(str, [plain, gold, "-o", labels, "-m", mwt])))

    def train(trainer, processor, options, *files):
        common = ["--shorthand", "en_tiny", "--cpu", "--seed", 1234, "--save_name", "tiny.pt"]
        arguments = [*common, "--save_dir", folder / "en" / processor, *options.split(), *files]
        trainer.main(list(map(str, arguments)))

    data = ("--train_file", gold, "--eval_file", gold)
    net = """--no_pretrain --no_char --hidden_dim 32 --num_layers 1 --word_emb_dim 32 --dropout 0
        --word_dropout 0 --optim adam --lr 0.02"""
    ud = f"""{net} --lang en --word_cutoff 0 --tag_emb_dim 8 --deep_biaff_hidden_dim 32
        --augment_nopunct 0 --no_second_optim"""
    splitting = """--lang en --emb_dim 16 --hidden_dim 16 --batch_size 8 --lr0 0.02 --dropout 0
        --unit_dropout 0 --feat_dropout 0 --feat_unit_dropout 0 --steps 150 --eval_steps 9999"""
    texts = ("--txt_file", plain, "--label_file", labels, "--mwt_json_file", mwt)
    dev = ("--dev_txt_file", plain, "--dev_label_file", labels, "--dev_conll_gold", gold)
    train(tokenizer, "tokenize", splitting, *texts, *dev)
    train(mwt_expander, "mwt", "--lang en --dict_only", *data, "--gold_file", gold)
    train(lemmatizer, "lemma", "--dict_only", *data)
    tagging = "--composite_deep_biaff_hidden_dim 16 --max_steps 80 --eval_interval 80"
    train(tagger, "pos", f"{ud} {tagging}", *data)
    parsing = "--no_checkpoint --no_linearization --no_distance --max_steps 120 --eval_interval 120"
    train(parser, "depparse", f"{ud} {parsing}", *data)
    train(
        ner_tagger,
        "ner",
        f"{net} --max_steps 60 --eval_interval 60",
        "--train_file",
        ner,
        "--eval_file",
        ner,
    )
    package = dict.fromkeys(("tokenize", "mwt", "pos", "lemma", "depparse", "ner"), "tiny")
    (folder / "resources.json").write_text(json.dumps({"en": {"packages": {"default": package}}}))


def _entity_tokens(sentence):
    tokens = []
    for joint, word, *_, entity in words(sentence):
        if joint == "~":
            tokens[-1]["text"] += word
        else:
            tokens.append({"text": word, "ner": entity})
    return tokens


if __name__ == "__main__":
    train_stanza(Path(sys.argv[1]))
