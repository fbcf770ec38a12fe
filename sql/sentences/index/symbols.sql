-- A row is a symbol, with its ids in the two models over tokens.
SELECT
    symbols.symbol,
    tag,
    pos,
    len(fillers) > 0 AS fillable,
    [clusters.id, tags.id] AS ids
FROM symbols
JOIN model_ids AS clusters ON clusters.model = 'clusters' AND clusters.symbol = symbols.symbol
JOIN model_ids AS tags ON tags.model = 'pos' AND tags.symbol = pos
ORDER BY number;
