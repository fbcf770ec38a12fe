"""Weekly trading notes for a panel of stores."""
