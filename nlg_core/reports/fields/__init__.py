"""A corpus's fields, and the facts that a record gives for them."""

from nlg_core.reports.fields.types import infer_types

__all__ = ["infer_types"]
