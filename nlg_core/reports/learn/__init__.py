"""Learn a report bank from texts and their records."""
