"""Tag corpus shards, in one schema for every tagger."""
