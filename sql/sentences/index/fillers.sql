-- A row is one of the commonest plain words of a symbol, followed by a space and its tag.
SELECT number AS symbol, filler
FROM symbols, unnest(fillers[:$most]) WITH ORDINALITY AS listed (filler, place)
ORDER BY number, place;
