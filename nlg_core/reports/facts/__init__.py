"""The facts of a record that take other records to know, computed over columns.

`series` lines records up by entity and period, `windows` reads back along one entity's periods, and
`peers` reads across one period's entities. Learning and writing both ask `Series.around`, so a
fact means the same in the history and in a run.
"""
