-- A row is a symbol, numbered from 0 in the order of its bytes. It is fillable where a plain word
-- or mark can stand for it: brackets, quotes and hyphens would be left without their other half.
CREATE TABLE symbols AS
WITH words AS (
    SELECT *, regexp_full_match(word, '\pL{2,}|\d+|[ai.,?!]') AS plain
    FROM vocabulary
)

SELECT
    (row_number() OVER (ORDER BY symbol) - 1)::INTEGER AS number,
    symbol,
    first(tag ORDER BY frequency DESC, tag) AS tag,
    min(pos) AS pos,
    coalesce(list(word || ' ' || tag ORDER BY frequency DESC, word, tag) FILTER (plain), []) AS fillers
FROM words
GROUP BY symbol;
