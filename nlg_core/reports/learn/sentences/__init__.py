"""Cut texts into units, and line up those that say the same."""
