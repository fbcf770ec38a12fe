-- A row is a link between two words, those of one dependent together.
SELECT dependent, relation, head, frequency
FROM links
WHERE between_words
ORDER BY dependent, relation, head;
