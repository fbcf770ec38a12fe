"""Find the values of each record in its text, and learn how they are written."""
