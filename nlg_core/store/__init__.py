"""The cache of stage outputs and the versioned banks."""
