"""A run of many records or requests, from its input to its delivered output."""
