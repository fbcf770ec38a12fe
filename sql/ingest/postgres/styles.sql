-- For this transaction, have intervals sent like P1Y2M3DT4H and dates like 2025-05-19.
-- The order in which the server reads a query's own dates stays as it was.
SELECT set_config('IntervalStyle', 'iso_8601', true), set_config('DateStyle', 'ISO', true)
