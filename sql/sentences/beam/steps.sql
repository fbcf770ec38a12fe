-- A row is one use of a phrase, in corpus order. A lexeme that it lacks is -1.
SELECT
    phrase,
    coalesce(heads.number, -1) AS head,
    coalesce(governors.number, -1) AS governor,
    coalesce(earlier.number, -1) AS previous,
    source_id,
    held_out,
    whole
FROM steps
JOIN phrases USING (packed)
LEFT JOIN lexemes AS heads ON heads.name = head
LEFT JOIN lexemes AS governors ON governors.name = governor
LEFT JOIN lexemes AS earlier ON earlier.name = previous
ORDER BY step;
