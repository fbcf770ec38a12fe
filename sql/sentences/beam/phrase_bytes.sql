-- One row: the size of all the packed phrases.
SELECT coalesce(sum(octet_length(packed)), 0)::BIGINT FROM phrases;
