"""N-gram models: estimated in DuckDB, stored as KenLM files, read by KenLM and by Numba."""
