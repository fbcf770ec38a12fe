"""The written syntax of templates: expressions, formats, conditions and English rules."""
