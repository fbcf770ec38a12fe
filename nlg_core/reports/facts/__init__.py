"""Everything that a text can say of a record, as the columns of one table.

`table` computes any expression over columns, for slots, rules, writing and checks alike. `kinds`
says what each measures, and `catalogue` lists those worth searching. `series` adds the facts that
take other records to know: `windows` reads back along one entity's periods, and `peers` across one
period's entities.
"""
