-- One corpus sentence of 6 to 16 words, chosen by the random number $draw.
SELECT source_id, text
FROM sources
WHERE len(string_split(text, ' ')) BETWEEN 6 AND 16
ORDER BY hash(source_id, $draw)
LIMIT 1
