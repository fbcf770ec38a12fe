-- A view with one row for each template, as the curation file leaves it before a build.
-- `decided` has the rows that differ from the bank's, and `merged` the concepts that do.
-- `unmerged` has the templates that go back to their learned concept.
-- `shown` lists the tabs of the page that have the template.
CREATE OR REPLACE TEMPORARY VIEW standing AS
WITH every AS (
    SELECT
        template_id, text, conditions, origin, concept_id, reason, approved, frequency, records,
        false AS pending
    FROM templates
    ANTI JOIN decided USING (template_id)
    UNION ALL BY NAME
    SELECT * FROM decided
),

parted AS (
    SELECT every.* REPLACE (coalesce(learned_id, concept_id) AS concept_id)
    FROM every
    LEFT JOIN unmerged USING (template_id)
),

learned AS (
    SELECT learned_id AS concept_id, min(learned_name) AS learned_name FROM unmerged GROUP BY ALL
),

placed AS (
    SELECT
        parted.* REPLACE (coalesce(merged_id, concept_id) AS concept_id),
        merged.name AS given_name,
        merged_id IS NOT NULL AS concept_decided,
        -- A template that waits only for its approval is still to be reviewed.
        reason IS NULL OR reason = 'only approved templates are used' AS fit
    FROM parted
    LEFT JOIN merged USING (concept_id)
)

SELECT
    placed.* EXCLUDE (given_name, fit),
    coalesce(given_name, learned_name, concepts.name, concept_id) AS concept,
    CASE
        WHEN reason IS NULL AND approved THEN ['usable', 'approved']
        WHEN reason IS NULL THEN ['usable', 'unreviewed']
        WHEN fit THEN ['held', 'unreviewed']
        ELSE ['held']
    END AS shown
FROM placed
LEFT JOIN concepts USING (concept_id)
LEFT JOIN learned USING (concept_id)
