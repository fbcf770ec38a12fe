"""Try the trial bank on texts that it never saw, and judge the bank by the result."""
