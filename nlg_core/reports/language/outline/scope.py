"""Read slots and conditions where `set` and `for` have named things, and Jinja's habits apply."""

import ast
import difflib
import re
from contextlib import suppress
from dataclasses import dataclass, field

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import Condition, parse_conditions, split_at
from nlg_core.reports.language.expressions import ITEM, inputs
from nlg_core.reports.language.template import Slot, slots_of

_OPERATORS = {ast.Add: "sum", ast.Sub: "difference", ast.Mult: "product", ast.Div: "ratio"}
_QUOTED = re.compile(r"""'(?:[^']|'')*'|"[^"]*\"""")
_NAME = re.compile(rf"{_QUOTED.pattern}|(?<![\w.\]])(?P<name>[^\W\d]\w*)(?P<part>\.\w+)?(?![\w(])")
_LOOKUP = re.compile(r"(\w+)\[(?!#?\d*\])(.+)\]")
_COMPARISON = re.compile(r"\s*(<=|>=|!=|==?|<|>|\bnot in\b|\bin\b|\bis\b)\s*")
_IS = {"none": "is empty", "not none": "is not empty", "defined": "is not empty"}
_IS |= {"not defined": "is empty", "undefined": "is empty"}
_TRUTH = {"true": "'yes'", "false": "'no'"}


@dataclass
class Scope:
    """Each method raises `InputError` with a remedy."""

    tables: dict[str, dict[str, str]]
    values: dict[str, Slot | str] = field(default_factory=dict)
    rows: dict[str, str] = field(default_factory=dict)  # a loop's name -> its field

    def inside(self, name: str, group: str) -> "Scope":
        """The scope of a loop's body."""
        return Scope(self.tables, dict(self.values), {name: group})

    def define(self, text: str) -> None:
        """Take in what follows `set`: a slot's contents, words in quotes, or a table of phrases."""
        if not (match := re.fullmatch(r"([^\W\d]\w*)\s*=\s*(.+)", text, re.DOTALL)):
            raise InputError("Write it like {% set gap = difference(sales, target) %}.")
        name, value = match.groups()
        if name in self.tables:
            raise InputError(f"There is a table '{name}' already. Choose another name.")
        if value.startswith("{"):
            self.tables[name] = _table(value)
        elif _QUOTED.fullmatch(value):
            self.values[name] = value[1:-1].replace("''", "'")
        else:
            self.values[name] = self.slot(f"{{{value}}}")

    def slot(self, text: str) -> Slot | str:
        """A slot in braces, or the words that its name stands for."""
        head, *steps = (part.strip() for part in re.split(r"\|", text[1:-1], maxsplit=1))
        own = (
            tuple(step.strip() for step in slots_of(f"{{x|{steps[0]}}}")[0].steps) if steps else ()
        )
        if lookup := _LOOKUP.fullmatch(head):
            if lookup[1] not in self.tables:
                close = difflib.get_close_matches(lookup[1], self.tables, 1)
                example = f"Define it above: {{% set {lookup[1]} = {{'VALUE': 'words'}} %}}."
                hint = f"Did you mean '{close[0]}'?" if close else example
                raise InputError(f"There is no table '{lookup[1]}'. {hint}")
            return Slot(self.expression(lookup[2]), (f"name:{lookup[1]}", *own))
        if isinstance(known := self.values.get(head), Slot):
            return Slot(known.expression, (*known.steps, *own))
        return known if known is not None and not own else Slot(self.expression(head), own)

    def expression(self, text: str) -> str:
        """In the written syntax, with no name of the outline's own."""
        expression = _NAME.sub(self._named, _as_calls(text.strip()))
        inputs(expression)  # refuses a malformed one
        return expression

    def conditions(self, text: str) -> tuple[Condition, ...]:
        """What follows `if`."""
        if not text or "???" in text:
            raise InputError("It needs a condition, as in {% if sales > target %}.")
        return parse_conditions(
            self._joined(_QUOTED.sub(_in_single_quotes, " ".join(text.split())))
        )

    def _joined(self, text: str) -> str:
        options = (map(self._test, split_at(option, "and")) for option in split_at(text, "or"))
        return " or ".join(map(" and ".join, options))

    def _test(self, text: str) -> str:
        masked = _QUOTED.sub(lambda quoted: "'" * len(quoted[0]), text)
        if _is_bracketed(masked):
            return f"({self._joined(text[1:-1])})"
        sign, denied = _COMPARISON.search(masked), re.match(r"not\b", text)
        if denied and (sign or re.search(r"\b(?:and|or)\b", masked)):
            raise InputError("Write the opposite test in place of `not`: !=, <=, not in, is empty.")
        if not sign:
            name = self.expression(text[denied.end() :] if denied else text)
            if denied:
                return f"({name} is empty or {name} = 'no' or {name} = 0)"
            return f"{name} != 'no' and {name} != 0"
        left, operator, right = text[: sign.start()], sign[1], text[sign.end() :]
        if left.startswith("'"):
            raise InputError("The field comes first, as in rating = 'buy'.")
        if operator == "is":
            operator, right = _IS.get(right, f"is {right}"), ""
        elif operator.endswith("in"):
            right = re.sub(r"^\[(.*)\]$", r"(\1)", right)
            right = re.sub(rf"{_QUOTED.pattern}|(-?[\d.]+)", _number_in_quotes, right)
        elif isinstance(words := self.values.get(right), str):
            right = "'" + words.replace("'", "''") + "'"
        elif not right.startswith("'") and not re.search(r"^[=<>]|[%$£€]|\d,\d{3}\b|^$", right):
            right = _TRUTH.get(right.lower()) or self.expression(right)
        space = "" if right.startswith(("=", "<", ">")) else " "  # so that `=>` is named as a slip
        return f"{self.expression(left)} {operator.replace('==', '=')}{space}{right}".strip()

    def _named(self, match: re.Match[str]) -> str:
        name, part = match["name"], match["part"] or ""
        if name == "loop" and part:
            if not self.rows or part not in (".index", ".first", ".last"):
                raise InputError("A `for` has loop.index, loop.first and loop.last inside it.")
            return ITEM if part == ".index" else match[0]
        if group := self.rows.get(name):
            if not part:
                raise InputError(
                    f"Name a column of the row, as in {{{name}.name}}. "
                    f"A list of plain values needs no `for`: {{{group}}} writes it."
                )
            return f"{group}[{ITEM}]{part}"
        if name in self.tables and not part:
            raise InputError(f"A table is looked up in a slot of its own: {{{name}[FIELD]}}.")
        if (known := self.values.get(name)) is None or part:
            return match[0]
        if isinstance(known, str) or known.steps:
            raise InputError(f"'{name}' stands for words, so nothing can be computed from it.")
        return known.expression


def _as_calls(text: str) -> str:
    """`difference(a, b)` for `a - b`. Anything else stays as it is."""

    def call(node: ast.expr) -> str:
        if isinstance(node, ast.BinOp) and type(node.op) in _OPERATORS:
            return f"{_OPERATORS[type(node.op)]}({call(node.left)}, {call(node.right)})"
        if isinstance(node, ast.Call):
            return f"{call(node.func)}({', '.join(map(call, node.args))})"
        return ast.get_source_segment(text, node) or ""

    with suppress(SyntaxError, ValueError, RecursionError):
        if ITEM not in text and re.search(r"[-+*/]", text):
            return call(ast.parse(text, mode="eval").body)
    return text


def _is_bracketed(text: str) -> bool:
    depths = [text.count("(", 0, end) - text.count(")", 0, end) for end in range(1, len(text))]
    return text.startswith("(") and text.endswith(")") and min(depths) > 0


def _in_single_quotes(quoted: re.Match[str]) -> str:
    return quoted[0] if quoted[0][0] == "'" else "'" + quoted[0][1:-1].replace("'", "''") + "'"


def _number_in_quotes(match: re.Match[str]) -> str:
    return f"'{match[1]}'" if match[1] else match[0]


def _table(text: str) -> dict[str, str]:
    cell = rf"(?:{_QUOTED.pattern}|-?[\d.]+)"
    pair = rf"\s*({cell})\s*:\s*({_QUOTED.pattern})\s*"
    if not re.fullmatch(rf"\{{{pair}(?:,{pair})*,?\s*\}}", text):
        raise InputError("Write a table like {'AZ': 'Arizona', 'CA': 'California'}.")
    table = {}
    for cells in re.findall(pair, text):
        key, words = (c[1:-1].replace("''", "'") if c[0] in "'\"" else c for c in cells)
        if key.casefold() in table or not words.strip():
            fault = "is there twice" if words.strip() else "has no words. Leave it out"
            raise InputError(f"In this table, '{key}' {fault}.")
        table[key.casefold()] = words
    return table
