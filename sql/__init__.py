"""Every query, one a file."""
