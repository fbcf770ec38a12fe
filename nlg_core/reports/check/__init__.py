"""Compare what a bank writes with what people wrote."""
