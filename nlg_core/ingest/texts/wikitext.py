"""The running text of a wiki page.

A template in mid-sentence stands for words that only the wiki can supply. It leaves a hole, and
the bracket or sentence with a hole is left out rather than kept ungrammatical.
"""

import re
from collections import Counter
from collections.abc import Iterable

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from nlg_core.ingest.texts.prose import Passage, tidy
from nlg_core.ingest.texts.raised import raise_text
from nlg_core.ingest.texts.wiki_quotes import without_quotes

_HOLE = "\ufffc"
_NOTES = re.compile(
    r"<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>[^<]*(?:<(?!/?ref\b)[^<]*)*</ref\s*>", re.S | re.I
)
_SWITCH = re.compile(r"__[A-Z]+__")
_FILE = re.compile(r"(?i:file|image|category|media):|[a-z]{2,3}(?:-[a-z]+)*:|simple:")
# Whole names, for {{City-state}} and {{Harvtxt}} stand for words.
_SILENT = re.compile(
    r"(?:cite|use|better source|failed verification|verify|page needed|dead link)(?: .*)?"
    r"|citation(?: needed)?|clarify|clarification needed|verification (?:needed|failed)|dubious"
    r"|sfn(?:p|m|mp)?|efn(?:-\w+)?|harv(?:col)?|ref(?:n| label|label|erence page)?|anchors?"
    r"|cn|fact|rp|r|who|whom|when|which|where|why|vague|by whom|according to whom"
)
_SPOKEN = {"'": "'", "'s": "'s", "nbsp": " ", "ndash": "–", "mdash": "—", "snd": " – "}
_WRAPPERS = frozenset({"nowrap", "nobr", "small", "lang", "transl", "sic"})
_UNITS = frozenset(["km", "m", "cm", "mm", "kg", "g"])
_INLINE = re.compile(r"abbr|b|big|cite|em|font|i|small|span|strong|sub|u")
_BRACKET = re.compile(rf" ?\([^()]*{_HOLE}[^()]*\)| ?\([\s,;]*\)")
_LOOSE_MARK = re.compile(r"(?<=[\w)]) (?=[,.;](?: [^.]|$))")  # where a note stood
_OPENING_TAG = re.compile(r"<(?!(?:br|hr|li|p|td|th|tr)\b)[a-z]", re.I)
_MOST_UNCLOSED = 100
_STRAY = re.compile(r"[{}|]|\[\[|\]\]|</?[a-z]|\w#\w")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)\]\"”\ufffc]{2}[.!?])[ \ufffc]+(?=[A-Z\"“]|$)")
_APPENDIX = re.compile(
    r"references|external links|see also|further reading|notes|bibliography", re.I
)


def read_wikitext(text: str, drops: Counter[str]) -> list[Passage]:
    """The paragraphs, without lists, tables, pictures, notes or the sections of links."""
    if _unclosed(text) > _MOST_UNCLOSED:
        drops["page of broken markup"] += 1
        return []
    lines = _SWITCH.sub("", _NOTES.sub("", text)).split("\n")
    text = _without_tables(map(without_quotes, lines), drops)
    passages, section = [], ""
    for line in _render(mwparserfromhell.parse(text, skip_style_tags=True)).split("\n"):
        if line.startswith("="):
            section = tidy(line.strip("= ").replace(_HOLE, ""))
            drops["heading"] += 1
        elif line.startswith(("*", "#", ":", ";")) or (
            line.strip() and _APPENDIX.fullmatch(section)
        ):
            drops["list item"] += 1
        elif prose := _whole_sentences(tidy(line), drops):
            passages.append(Passage(section, prose))
    return passages


def _unclosed(text: str) -> int:
    """The parser reads to the end of the page again for each bracket or tag that isn't closed."""
    tags = len(_OPENING_TAG.findall(text)) - text.count("</") - text.count("/>")
    pairs = (("{{", "}}"), ("[[", "]]"), ("<!--", "-->"))
    return max(tags, *(text.count(opening) - text.count(closing) for opening, closing in pairs))


def _without_tables(lines: Iterable[str], drops: Counter[str]) -> str:
    kept, depth = [], 0
    for line in lines:
        start = line.lstrip(": ")
        if start.startswith("{|"):
            drops["table"] += depth == 0
            depth += 1
        elif depth and start.startswith("|}") and not start.startswith("|}}"):
            depth -= 1
        elif not depth:
            kept.append(line)
    return "\n".join(kept)


def _render(code: Wikicode) -> str:
    return "".join(map(_render_node, code.nodes))


def _render_node(node: nodes.Node) -> str:
    match node:
        case nodes.Text():
            return str(node.value)
        case nodes.HTMLEntity():
            return str(node.normalize())
        case nodes.Heading():
            return f"={_render(node.title)}="
        case nodes.Wikilink():
            return (
                ""
                if _FILE.match(str(node.title).strip())
                else _render(node.text or node.title).lstrip(":")
            )
        case nodes.ExternalLink():
            return _render(node.title) if node.title else "" if node.brackets else _HOLE
        case nodes.Template():
            return _render_template(node)
        case nodes.Tag():
            return _render_tag(node)
    return _HOLE


def _render_tag(tag: nodes.Tag) -> str:
    name = str(tag.tag).lower()
    if name in ("li", "dt", "dd"):
        return "*" if tag.wiki_markup else "\n*\n"
    if name in ("br", "hr"):
        return " "
    if name == "sup" and tag.contents:
        return raise_text(_render(tag.contents)) or _HOLE
    return _render(tag.contents) if _INLINE.fullmatch(name) and tag.contents else _HOLE


def _render_template(template: nodes.Template) -> str:
    name = str(template.name).replace("_", " ").strip().lower()
    if _SILENT.fullmatch(name):
        return ""
    values = [param.value for param in template.params if not param.showkey]
    if name in _WRAPPERS and values:
        return _render(values[-1])
    if name in ("convert", "cvt") and len(values) > 1 and str(values[1]).strip() in _UNITS:
        return f"{_render(values[0])} {values[1]}"
    return _SPOKEN.get(name, _HOLE)


def _whole_sentences(line: str, drops: Counter[str]) -> str:
    line = _LOOSE_MARK.sub("", _BRACKET.sub("", line))
    if not line.strip(f"{_HOLE} "):
        return ""
    line = re.sub(rf"^[{_HOLE} ]*{_HOLE}(?=[A-Z])", "", line)  # a box just before the first word
    sentences = list(filter(None, _SENTENCE_END.split(line)))
    whole = [s for s in sentences if _HOLE not in s and not _STRAY.search(s)]
    if whole and not whole[-1].rstrip("\"”)'").endswith((".", "!", "?")):
        whole.pop()  # a caption, or the lead-in to a list or formula
    if whole and (whole[0][0].islower() or whole[0][0] in ",.;"):
        del whole[0]  # what follows a formula
    drops["sentence with markup"] += len(sentences) - len(whole)
    return " ".join(whole)
