"""Learn the rules over a record that predict wording, and what that wording states."""
