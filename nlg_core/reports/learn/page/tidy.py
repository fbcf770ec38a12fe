"""Make a factored line easier to read. What it says of any record stays the same."""

from nlg_core.reports.language.outline.nodes import Branch, Either, If, Node, Nodes
from nlg_core.reports.learn.page.guards import Guard, either_of, without_implied


def tidy(nodes: Nodes, given: Guard = frozenset()) -> Nodes:
    """Without tests that the conditions `given` settle, and with a shared space before its tag."""
    return tuple(part for node in nodes for part in _spaced(_tidied(node, given)))


def _tidied(node: Node, given: Guard) -> Node:
    match node:
        case If(branches):
            guards = [without_implied(frozenset(conditions), given) for conditions, _ in branches]
            return If(
                tuple(
                    Branch(tuple(sorted(own)) or conditions, tidy(body, given | own))
                    for own, (conditions, body) in zip(guards, branches, strict=True)
                )
            )
        case Either([[If() as chain]]):
            inner = _tidied(chain, given)
            guards = (
                [frozenset(b.conditions) for b in inner.branches] if isinstance(inner, If) else []
            )
            return Either(((inner,),)) if without_implied(either_of(guards), given) else inner
        case Either(options):
            return Either(tuple(tidy(option, given) for option in options))
    return node


def _spaced(node: Node) -> Nodes:
    match node:
        case If(branches) if len(branches) > 1 and all(_is_spaced(b.body) for b in branches):
            return " ", If(tuple(Branch(b.conditions, b.body[1:]) for b in branches))
        case Either(options) if all(map(_is_spaced, options)):
            return " ", Either(tuple(option[1:] for option in options))
    return (node,)


def _is_spaced(nodes: Nodes) -> bool:
    return len(nodes) > 1 and nodes[0] == " "
