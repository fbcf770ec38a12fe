-- One row for each concept at each position of a section: how often it stands there.
SELECT section, position, concept_id, count(*)::INTEGER AS frequency
FROM sequence
GROUP BY ALL
ORDER BY ALL;
