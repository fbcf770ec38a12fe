-- One row for each tab of the page that has templates.
SELECT tab AS shown, count(*) AS templates
FROM (SELECT unnest(shown) AS tab FROM standing)
GROUP BY tab
