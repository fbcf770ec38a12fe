"""Write reports from records with a bank."""
