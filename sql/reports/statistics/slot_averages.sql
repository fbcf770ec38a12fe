-- One row for each concept at each position of a section: its sentences' mean size.
SELECT
    section,
    position,
    concept_id,
    sum(len(slots)) / count(*) AS mean_slots,
    sum(words) / count(*) AS mean_words
FROM sequence
GROUP BY ALL
ORDER BY ALL;
