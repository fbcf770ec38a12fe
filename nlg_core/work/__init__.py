"""How stages are run: their protocol, worker processes, cores and progress."""
