"""One spelling for each value, however a file has it."""
