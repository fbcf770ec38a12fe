"""Build a project's bank, gate it, and compare it with others."""
