"""Monthly fund commentaries in Word, beside a table with child rows."""
