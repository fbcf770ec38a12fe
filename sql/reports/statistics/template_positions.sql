-- One row for each template at each position of a section: how often it stands there.
SELECT section, position, template_id, count(*)::INTEGER AS frequency
FROM sequence
GROUP BY ALL
ORDER BY ALL;
