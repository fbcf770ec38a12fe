from nlg_core.sentences.chunker import chunk
from nlg_core.sentences.templates import abstract, make_template, sequences

CLUSTERS = {"popular": 213, "wrestler": 5266, "sand": 969, "blows": 29, "strong": 347, "wind": 628}


def templates(tokens):
    chunks = abstract(tokens, chunk(tokens))
    return [make_template(*piece, lambda word, _: CLUSTERS.get(word, 0)) for piece in chunks]


def test_table_1_of_the_paper(parse):
    [template] = templates(parse("a/DT/3/det popular/JJ/3/amod wrestler/NN/0/root"))
    assert (template.tag, template.text) == ("NP", "a JJ213 NN5266")
    assert template.pos == ("a", "JJ", "NN")
    assert template.blanks == ("a", "BLANK", "BLANK")
    assert (template.symbols[template.head], template.pos[template.head]) == ("NN5266", "NN")


def test_table_2_of_the_paper(parse):
    tree = """Sand/NN/2/nsubj blows/VBZ/0/root in/IN/6/case the/DT/6/det strong/JJ/6/amod
        wind/NN/2/obl +././2/punct"""
    found = sequences(templates(parse(tree)))
    assert {name: ", ".join(map(" ".join, rows)) for name, rows in found.items()} == {
        "chunk_tags": "<s> NP VP PP NP . </s>",
        "blank_constructions": "<s> BLANK BLANK in the_BLANK_BLANK . </s>",
        "pos_constructions": "<s> NN VBZ in the_JJ_NN . </s>",
        "cluster_junctions": "<s> NN969, NN969 VBZ29, VBZ29 in, in the, NN628 ., . </s>",
        "pos_junctions": "<s> NN, NN VBZ, VBZ in, in the, NN ., . </s>",
        "head_clusters": "<s> NN969 VBZ29 in NN628 . </s>",
        "head_pos": "<s> NN VBZ in NN . </s>",
        "clusters": "<s> NN969 VBZ29 in the JJ347 NN628 . </s>",
        "pos": "<s> NN VBZ in the JJ NN . </s>",
    }


def test_entities_names_and_numbers_are_abstracted(parse):
    tree = """Bank/NNP/4/nsubj//B-ORG of/IN/3/case//I-ORG Leeds/NNP/1/nmod//I-ORG paid/VBD/0/root
        Ada/NNP/4/iobj King/NNP/5/flat 12/CD/8/nummod coins/NNS/4/obj"""
    assert [template.text for template in templates(parse(tree))] == [
        "ORG",
        "VBD0",
        "NNP",
        "CD NNS0",
    ]


def test_marks_and_wh_words_extend_the_chunk_tag(parse):
    tree = """Which/WDT/2/det cat/NN/6/nsubj (/-LRB-/4/punct where/WRB/6/advmod )/-RRB-/4/punct
        slept/VBD/0/root and/CC/6/cc ?/./6/punct"""
    tags = [template.tag for template in templates(parse(tree))]
    assert tags == ["WNP", "(", "WADVP", ")", "VP", "O", "?"]
