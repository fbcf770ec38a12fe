import random

import pytest

from nlg_core.corpus.records import Record
from nlg_core.errors import InputError
from nlg_core.ingest.cells.chunk import Chunk
from nlg_core.reports.write.batch import Batch
from nlg_core.runs.keys import refuse_duplicates
from nlg_core.runs.shards import batched


def batches(keys):
    records = (Record("", {}, *key) for key in keys)
    return [Batch(Chunk.of(some)) for some in batched(records, 7)]


@pytest.mark.parametrize("seed", range(5))
def test_a_duplicate_is_found_in_any_earlier_batch(seed):
    chance = random.Random(seed)
    keys = [(str(a), str(b)) for a in range(12) for b in range(12)] + [("1", None)] * 9
    chance.shuffle(keys)
    assert len(list(refuse_duplicates(batches(keys)))) == 22
    entity, period = str(chance.randrange(12)), str(chance.randrange(12))
    keys.insert(chance.randrange(len(keys)), (entity, period))
    with pytest.raises(InputError, match=f"entity '{entity}' and the period '{period}'"):
        list(refuse_duplicates(batches(keys)))
