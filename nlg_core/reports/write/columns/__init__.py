"""Write a large batch column by column.

No rule is here. These modules find the rows that a rule can't tell apart, and ask it about one.
"""
