-- A row is a phrase: its template ids, a line end, and its JSON.
SELECT packed FROM phrases ORDER BY phrase;
