"""Learn what writers say of a record, and in what order."""
