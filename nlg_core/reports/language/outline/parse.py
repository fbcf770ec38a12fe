"""Read an outline. A tag that is closed on its own line holds words, and any other holds lines."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from nlg_core.errors import InputError
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM, inputs
from nlg_core.reports.language.outline.nodes import (
    LOOP_ENDS,
    Branch,
    Break,
    Concept,
    Either,
    For,
    If,
    Node,
    Nodes,
    Outline,
    Sentence,
    Source,
    branches_of,
)
from nlg_core.reports.language.outline.scope import Scope
from nlg_core.reports.language.outline.tokens import OPENERS, Token, tokens_of
from nlg_core.reports.language.template import Slot

_OPENER_OF = {"elif": "if", "else": "if", "or": "either"} | {f"end{t}": t for t in OPENERS}
_LOOP = re.compile(r"(\w+)\s+in\s+(\w+)(?:\[:([1-9]\d*)\])?(?:\s+if\s+(.+))?", re.DOTALL)
_DEEPEST = 40

Reader = Callable[[Scope], Nodes]


def parse_outline(source: Source) -> Outline:
    """Raises `InputError` at the first mistake, with its line and column."""
    return _Parser(source).outline()


class _Parser:
    def __init__(self, source: Source) -> None:
        self._source, self._found = source, Outline(source)
        self._tokens, self._at = list(tokens_of(source)), 0
        self._open: list[str] = []
        self._in_one_line = self._pair_tags()

    def outline(self) -> Outline:
        self._found.lines = self._lines(Scope(self._found.tables))
        return self._found

    def _pair_tags(self) -> set[Token]:
        """Check that tags nest, and return the openers that are closed on their own line."""
        stack, closed, line = list[tuple[Token, int]](), set[Token](), 0
        for token in self._tokens:
            line += token.kind == "newline"
            if token.kind in OPENERS:
                stack.append((token, line))
                if len(stack) > _DEEPEST:
                    raise self._error(token, f"Tags can stand at most {_DEEPEST} deep.")
            elif opener := _OPENER_OF.get(token.kind):
                if not any(own.kind == opener for own, _ in stack):
                    raise self._error(token, f"There is no {{% {opener} %}} for this tag.")
                if stack[-1][0].kind != opener:
                    raise self._unclosed(stack[-1][0])
                if token.kind.startswith("end") and (first := stack.pop())[1] == line:
                    closed.add(first[0])
        if stack:
            raise self._unclosed(stack[-1][0])
        return closed

    def _lines(self, scope: Scope) -> Nodes:
        lines: list[Node] = []
        while self._at < len(self._tokens) and self._next.kind not in _OPENER_OF:
            token = self._next
            if token.kind == "newline":
                self._at += 1
                lines += [Break()] * (self._at > 1 and self._tokens[self._at - 2].kind == "newline")
            elif token.kind == "words" and token.text.isspace():
                self._at += 1
            elif token.kind == "set":
                self._set(scope)
            elif token.kind in OPENERS and token not in self._in_one_line:
                lines.append(self._group(scope, self._lines))
                self._end_line(
                    f"This {token.kind} holds whole lines, so nothing can follow its end."
                )
            else:
                lines.append(self._line(scope))
        return tuple(lines)

    def _line(self, scope: Scope) -> Node:
        first, required = self._next, self._skip("required")
        number, heading = self._source.position(first.offset)[0], self._skip("heading")
        if required and self._next.kind == "words":
            words = self._next.text.lstrip()
            self._tokens[self._at] = self._next._replace(text=words.removeprefix("# "))
            heading = words.startswith("# ")
            self._at += not self._next.text
        if self._next.kind == "concept" and not heading:
            token = self._take()
            self._end_line("A concept is a whole sentence, so it stands alone on its line.")
            if not token.text or "for" in self._open:
                raise self._error(token, "Write {% concept NAME %}, outside any `for`.")
            return Concept(number, token.text.strip("'\""), token.inner, required)
        line = Sentence(number, self._words(scope), required, heading)
        groups = set() if "for" in self._open else set(_groups_of(line))
        if len(groups) > 1:
            raise self._error(first, "A line can be about the items of only one group.")
        return For(groups.pop(), (line,)) if groups else line

    def _words(self, scope: Scope) -> Nodes:
        words: list[Node] = []
        while (token := self._next).kind not in ("newline", *_OPENER_OF):
            if token.kind == "words":
                words.append(self._take().text)
            elif token.kind == "slot":
                words.append(self._slot(scope))
            elif token.kind == "set":
                self._set(scope)
            elif token.kind not in OPENERS:
                raise self._error(token, f"{{% {token.kind} %}} must start its line.")
            elif token in self._in_one_line:
                words.append(self._group(scope, self._words))
            else:
                raise self._error(
                    token,
                    f"A line is one sentence, so close this with {{% end{token.kind} %}} on the "
                    "same line. To hold whole lines, a tag must start its own.",
                )
        return tuple(words)

    def _group(self, scope: Scope, read: Reader) -> Node:
        opener = self._take()
        self._open.append(opener.kind)
        node: Node
        if opener.kind == "for":
            node = self._loop(opener, scope, read)
        elif opener.kind == "if":
            node = If(tuple(self._branches(opener, scope, read)))
        else:
            self._bare(opener)
            options = [read(scope)]
            while self._skip("or"):
                options.append(read(scope))
            node = Either(tuple(options))
        self._bare(self._take())
        self._open.pop()
        return node

    def _branches(self, token: Token, scope: Scope, read: Reader) -> Iterator[Branch]:
        while token.kind != "else":
            yield Branch(self._conditions(token.text, token, scope), read(scope))
            if self._next.kind == "endif":
                return
            token = self._take()
        if token.text.startswith("if"):
            raise self._error(token, "Write `else if` as {% elif … %}.")
        self._bare(token)
        yield Branch((), read(scope))
        if self._next.kind != "endif":
            raise self._error(self._next, "Nothing can follow {% else %} but {% endif %}.")

    def _loop(self, token: Token, scope: Scope, read: Reader) -> For:
        if not (loop := _LOOP.fullmatch(token.text)):
            raise self._error(token, "Write it like {% for row in holdings %} or holdings[:3].")
        if self._open.count("for") > 1:
            raise self._error(token, "One `for` can't stand inside another.")
        name, group, limit, tests = loop.groups()
        self._found.uses.append((token.inner + loop.start(2), Condition(group, "is not empty")))
        inner = scope.inside(name, group)
        conditions = self._conditions(tests, token, inner) if tests else ()
        return For(group, read(inner), conditions, int(limit) if limit else None)

    def _slot(self, scope: Scope) -> Slot | str:
        token = self._take()
        with self._reading(token.offset + 1):
            slot = scope.slot(token.text)
        if isinstance(slot, Slot):
            self._found.uses.append((token.offset + 1, slot))
        return slot

    def _conditions(self, text: str, token: Token, scope: Scope) -> tuple[Condition, ...]:
        with self._reading(token.inner):
            conditions = scope.conditions(text)
        tests = (test for condition in conditions for test in condition.tests)
        self._found.uses += [(token.inner, test) for test in tests if test.left not in LOOP_ENDS]
        return conditions

    def _set(self, scope: Scope) -> None:
        token = self._take()
        if self._open and self._open[-1] != "for":
            raise self._error(
                token,
                f"`set` can't stand inside an {self._open[-1]}. Put the choice where its words go.",
            )
        with self._reading(token.inner):
            scope.define(token.text)

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        self._at += 1
        return self._tokens[self._at - 1]

    def _skip(self, kind: str) -> bool:
        if found := self._next.kind == kind:
            self._bare(self._take())
        return found

    def _bare(self, token: Token) -> None:
        if token.text:
            raise self._source.error(token.inner, f"{{% {token.kind} %}} takes nothing more.")

    def _end_line(self, why: str) -> None:
        self._at += self._next.kind == "words" and self._next.text.isspace()
        if self._next.kind not in ("newline", *_OPENER_OF):
            raise self._error(self._next, why)

    @contextmanager
    def _reading(self, offset: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self._source.error(offset, error) from None

    def _error(self, token: Token, message: str) -> InputError:
        return self._source.error(token.offset, message)

    def _unclosed(self, token: Token) -> InputError:
        return self._error(token, f"This {token.kind} doesn't end. Add {{% end{token.kind} %}}.")


def _groups_of(node: Node) -> Iterator[str]:
    """The groups whose items it speaks of outside a `for`, as `speed_#` does."""
    if isinstance(node, For):
        return
    names = list(inputs(node.expression)) if isinstance(node, Slot) else []
    for conditions, body in branches_of(node):
        names += [name for condition in conditions for name in condition.inputs]
        for inner in body:
            yield from _groups_of(inner)
    for name in (name for name in names if ITEM in name and name != ITEM):
        yield rows[1] if (rows := re.search(r"(\w+)\[#\]", name)) else ITEM
