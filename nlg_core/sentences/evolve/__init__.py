"""The evolutionary search over chunk templates, with a fitness over word clusters."""
