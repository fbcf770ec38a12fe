-- One row for each concept and thing that it says or word that it uses: the share of its templates.
-- Words count for less than fields. `feature` numbers them from 1.
WITH usable AS (
    SELECT
        standing.concept_id, says, predicates,
        count(*) OVER (PARTITION BY standing.concept_id) AS templates
    FROM standing
    JOIN templates USING (template_id)
    WHERE standing.reason IS NULL
),

uses AS (
    SELECT concept_id, templates, 1.0 AS worth, unnest(says) AS term FROM usable
    UNION ALL
    SELECT concept_id, templates, 0.4 AS worth, unnest(predicates) AS term FROM usable
),

shares AS (
    SELECT concept_id, worth, term, count(*) / any_value(templates) AS share
    FROM uses
    GROUP BY ALL
)

SELECT concept_id, dense_rank() OVER (ORDER BY worth, term) AS feature, worth * share AS weight
FROM shares
WHERE share >= 0.1
