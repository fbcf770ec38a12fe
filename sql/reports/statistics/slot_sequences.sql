-- One row for each order in which a sentence gives its fields: how often it occurs.
SELECT slots, count(*)::INTEGER AS frequency
FROM sequence
GROUP BY ALL
ORDER BY ALL;
