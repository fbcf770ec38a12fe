"""Learn chunk templates from running text, and write sentences from keywords."""
