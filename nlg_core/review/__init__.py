"""What the review page shows and does, apart from serving it."""
