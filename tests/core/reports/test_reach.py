from functools import reduce
from itertools import combinations
from operator import or_

from hypothesis import given, settings
from hypothesis import strategies as st

from nlg_core.reports.write.plan.reach import Reach, tangles


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sets(st.integers(1, 127), max_size=7), st.integers(0, 127))
def test_reach_equals_trying_every_set_of_templates(templates, wanted):
    sets = (chosen for size in range(8) for chosen in combinations(templates, size))
    disjoint = (chosen for chosen in sets if sum(chosen) == reduce(or_, chosen, 0))
    best = max((sum(chosen) & wanted).bit_count() for chosen in disjoint)
    assert Reach(templates, wanted, once=127).after(0) == best
    assert sum(reach.after(0) for _, reach in tangles(templates, wanted, 127)) == best
