"""Check any text against its record, by what the learner found in the history."""
