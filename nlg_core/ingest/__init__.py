"""Read users' files into corpus shards and records."""
