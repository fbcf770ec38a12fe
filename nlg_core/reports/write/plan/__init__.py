"""Choose the templates for a record, and fill them in."""
