"""Put what a bank has learned on one page: an outline that says what its plans do."""
