"""Learn report templates from texts and their records, and write reports."""
