-- For this transaction, have intervals sent like P1Y2M3DT4H.
SET LOCAL IntervalStyle = 'iso_8601'
