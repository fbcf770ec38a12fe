-- A row is a link between two words, or to a noun's kind, those of one dependent together.
SELECT dependent, relation, head, frequency
FROM links
WHERE between_words
    OR (relation = (SELECT number FROM relations WHERE name = 'kind') AND NOT general)
ORDER BY dependent, relation, head;
