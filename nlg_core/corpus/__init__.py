"""What reading and tagging hand on: records, and shards of documents."""
