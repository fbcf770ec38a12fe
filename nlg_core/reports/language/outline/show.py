"""Write a line's nodes in the outline's syntax."""

import re

from nlg_core.reports.language.conditions import write_conditions
from nlg_core.reports.language.outline.nodes import Either, If, Node, Nodes


def show_line(nodes: Nodes) -> str:
    """So that words which start like a heading or a comment are read as words."""
    return re.sub(r"^(?=#+ |//)", r"\\", _show_all(nodes))


def _show_all(nodes: Nodes) -> str:
    return "".join(map(_show, nodes))


def _show(node: Node) -> str:
    match node:
        case str():
            return re.sub(r"[\\{}]", r"\\\g<0>", node.replace("\n", " "))
        case Either(options):
            return "{% either %}" + "{% or %}".join(map(_show_all, options)) + "{% endeither %}"
        case If(branches):
            text = ""
            for conditions, body in branches:
                tag = f"{'elif' if text else 'if'} {write_conditions(conditions)}"
                text += f"{{% {tag if conditions else 'else'} %}}{_show_all(body)}"
            return text + "{% endif %}"
    return str(node)
