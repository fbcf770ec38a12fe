"""The beam search over real words, held to a clause grammar and to what the corpus attests."""
