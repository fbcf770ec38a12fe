"""Make templates of what may be said, cutting the rest."""
