"""Only prose reaches a shard, under its heading."""

import bz2
import json
from collections import Counter
from xml.sax.saxutils import escape

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from nlg_core.errors import InputError
from nlg_core.ingest.texts.prose import split_prose

PASSAGES = [
    ("", "It was a quiet month."),
    ("Performance", "The fund rose 2% & beat its index."),
    ("Performance", "Cash was unchanged."),
    ("Outlook", "We stay cautious."),
]
DOCUMENTS = {
    "a.md": """---
author: Al
---
# Alder Fund

It was a *quiet* month.

## Performance

The fund **rose** 2% & beat
its [index](https://example.com).

| a | b |
| - | - |
| 1 | 2 |

- Cash was unchanged.

```
code that ran
```

Outlook
-------
![A chart](chart.png)

We stay cautious.
""",
    "a.html": """<html><head><title>Alder</title><style>p {}</style></head><body>
<nav><p>Go to the home page.</p></nav><h1>Alder Fund</h1><p>It was a <em>quiet</em> month.
<h2>Performance</h2><p>The fund rose 2% &amp; beat<br>its index.</p>
<table><tr><td><table><tr><td>It is 1.</td></tr></table>It is 2.</td></tr></table>
<ul><li>Cash was unchanged.</ul><script>run("x")</script>
<h2><a id="o">Outlook</a></h2><div>We stay cautious.</div></body></html>""",
    "a.txt": """It was a quiet month.

Performance

The fund rose 2% & beat
its index.

Cash was unchanged.

Outlook:
We stay cautious.
""",
}
WIKI = """{{Infobox town
| name = Alby
}}
'''Alby''' ({{IPA|x}}) is a [[market town|town]] on the [[Ure]].<ref>A book.</ref> \
It lies {{coord|1|2}} east. It is {{convert|5|km|mi}} long.{{citation needed}}
[[File:Alby.jpg|thumb|The [[bridge]] was built late.]]
== History ==
{| class="wikitable"
| The mill was here.
|}
* The list item is long.
The mill closed&nbsp;in 1950.<!-- It did. -->
== References ==
This article uses old text.
[[Category:Towns]]"""


@pytest.mark.parametrize("name", DOCUMENTS)
def test_documents_have_sections_and_paragraphs(ingested, save, name):
    save(f"docs/{name}", DOCUMENTS[name].replace("\n", "\r\n"))
    corpus = ingested("docs")
    assert corpus.passages == PASSAGES
    assert [document["document_id"] for document in corpus.documents] == [name]


@pytest.mark.parametrize("styled", [True, False])
def test_word(ingested, tmp_path, styled):
    document = docx.Document()
    document.add_heading("Alder Fund", 0)
    for number, (section, text) in enumerate(PASSAGES):
        if number % 2 and styled:
            document.add_heading(section, 1)
        elif number % 2:
            document.add_paragraph().add_run(section).bold = True
        last = document.add_paragraph(text.replace("cautious.", ""))
        document.add_table(1, 1).cell(0, 0).text = "The table is here."
        document.add_paragraph("The chart shows it.", "Caption")
    for change, word in (("del", "bold."), ("ins", "cautious.")):
        last._p.append(
            parse_xml(f"<w:{change} {nsdecls('w')}><w:r><w:t>{word}</w:t></w:r></w:{change}>")
        )
    document.save(tmp_path / "a.docx")
    (tmp_path / "~$a.docx").write_text("lock")
    corpus = ingested("*.docx")
    assert corpus.passages == PASSAGES
    assert corpus.drops == {"heading": 3, "table": 4}


def page(number, text, namespace=0, before=""):
    revision = f"<revision><id>9</id><text>{escape(text)}</text></revision>"
    return f"<page><title>P</title><ns>{namespace}</ns><id>{number}</id>{before}{revision}</page>"


def test_a_wiki_dump(ingested, save):
    old = "<revision><text>It was vandalised.</text></revision>"
    pages = page(1, WIKI, before=old) + page(2, "#redirect [[P]]") + page(3, "I disagree.", 1)
    pages += page(4, "It is {{broken|" * 5000)
    dump = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{pages}</mediawiki>'
    save("wiki.xml-p1p3.bz2", bz2.compress(dump.encode()))
    corpus = ingested("wiki.xml-p1p3.bz2")
    assert corpus.passages == [
        ("", "Alby is a town on the Ure. It is 5 km long."),
        ("History", "The mill closed in 1950."),
    ]
    assert corpus.documents[0]["record_id"] == "1"
    once = ("redirect", "not an article", "table", "sentence with markup")
    once += ("page of broken markup", "document without text")
    assert corpus.drops == dict.fromkeys(once, 1) | {"heading": 2, "list item": 2}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<shops/>", "not a MediaWiki dump"),
        ("a.xml", "<mediawiki><page>", "cut short"),
        ("a.conllu", "1 The the DET\n", "line 1: CoNLL-U has ten columns"),
        ("a.md", "Fine.\nCafé.".encode("cp1252"), "a.md, line 2: the bytes are not utf-8"),
        ("a.csv", "id,text\na,Café.".encode("cp1252"), "row 2, column text: the bytes"),
    ],
)
def test_a_bad_document_is_refused(ingested, save, name, content, message):
    save(name, content)
    with pytest.raises(InputError, match=message):
        ingested(name)


def test_an_extract_of_a_wiki_loses_its_leftovers(ingested, save):
    text = "Ada (; born 1815) was a writer.\nEarly life.\n<onlyinclude>\nShe grew up.\n{| x"
    save("a.jsonl", json.dumps({"text": text}))
    expected = [("", "Ada (born 1815) was a writer."), ("Early life", "She grew up.")]
    assert ingested("a.jsonl").passages == expected


@pytest.mark.parametrize(
    "text",
    ["sw 10-14 easing 08-12 by midday", "Light winds", "Delicious food.", "x < 3 and <y> {z}"],
)
def test_a_short_report_is_kept(text):
    assert [passage.text for passage in split_prose(text, Counter())] == [text]


def test_a_line_break_in_a_cell_is_a_space_and_a_blank_line_ends_a_paragraph(ingested, save):
    save("a.csv", 'text\n"Bo serves\nThai food.\r\nGood prices."\n"It rose.\n\nIt fell."\n')
    assert ingested("a.csv").texts == ["Bo serves Thai food. Good prices.", "It rose.", "It fell."]


def test_a_text_file_alone_has_a_text_in_each_paragraph(ingested, save):
    save("all.txt", "sw 10-14 easing\nn 5-8 backing\nLight winds\n")
    corpus = ingested("all.txt")
    assert corpus.texts == ["sw 10-14 easing", "n 5-8 backing", "Light winds"]
    assert len({document["record_id"] for document in corpus.documents}) == 3


def test_conllu_documents_and_paragraphs(ingested, save):
    def sentence(word, head=0):
        return f"1\t{word}\t_\tINTJ\t_\t_\t{head}\troot\t_\t_\n\n"

    first = f"# newdoc id = a\n# newpar\n{sentence('Oh')}{sentence('Ah')}# newpar\n{sentence('Hi')}"
    save("a.conllu", f"{first}# newdoc\n{sentence('No', '_')}{sentence('Yes')}")
    corpus = ingested("a.conllu")
    assert corpus.texts == ["Oh Ah", "Hi", "Yes"]
    assert [document["record_id"] for document in corpus.documents] == ["a", "a.conllu:2"]
    assert corpus.drops == {"sentence without a tree": 1}
