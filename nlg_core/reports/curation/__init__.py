"""A person's decisions about a report bank, and the stage that applies them."""
