-- A row of `lexemes` is anything at either end of a link, and a row of `relations` a relation,
-- both numbered from 0 in the order of their bytes. A row of `links` is a link between numbers.
CREATE TABLE lexemes AS
WITH ends AS (
    SELECT head AS name, if(relation = 'form', frequency, 0) AS frequency FROM named_links
    UNION ALL
    SELECT dependent, 0 FROM named_links
)

SELECT (row_number() OVER (ORDER BY name) - 1)::INTEGER AS number, name, sum(frequency) AS frequency
FROM ends
GROUP BY name;

CREATE TABLE relations AS
SELECT (row_number() OVER (ORDER BY relation) - 1)::INTEGER AS number, relation AS name
FROM named_links
GROUP BY relation;

CREATE TABLE links AS
SELECT
    heads.number AS head,
    relations.number AS relation,
    dependents.number AS dependent,
    support AS frequency,
    source_id,
    heads.name LIKE '<any>%' AS general,
    NOT general AND dependents.frequency > 0 AS between_words
FROM named_links
JOIN lexemes AS heads ON heads.name = head
JOIN relations ON relations.name = relation
JOIN lexemes AS dependents ON dependents.name = dependent;
