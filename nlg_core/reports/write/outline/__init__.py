"""Plan reports from an outline, in place of the search."""
