"""The paper's search in plain Python over KenLM, as the baseline for the compiled one.

It has the same settings, damped draws, memoised pruning, selection and filling of words, and takes
requests that are a bag of words.
"""

import random
from bisect import bisect
from collections import Counter, defaultdict
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import duckdb

from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.constraints import Need
from nlg_core.sentences.evolve.filling import choice, fill, fillers
from nlg_core.sentences.evolve.keywords import read_keyword
from nlg_core.sentences.templates import MAX_CHUNK_TOKENS
from nlg_core.settings.sentences import EvolveSettings


class Template(NamedTuple):
    tag: str
    text: str
    pos: str
    blank: str
    construction: str
    head: int
    frequency: int
    symbols: tuple[str, ...]
    tags: tuple[str, ...]


class PlainSearch:
    def __init__(self, path: Path, settings: EvolveSettings) -> None:
        self.bank, self.settings = SentenceBank(path), settings
        table = self.bank.table("symbols")
        self.symbols = [symbol.decode() for symbol in table["symbol"]]
        fillable = {name for name, ok in zip(self.symbols, table["fillable"], strict=True) if ok}
        self.by_length = defaultdict(list)
        with duckdb.connect(str(path / "bank.duckdb"), read_only=True) as connection:
            columns = "chunk_tag, text, pos_construction, blank_construction, head, frequency"
            rows = connection.table("templates").select(columns).fetchall()
        for tag, text, pos, blank, head, frequency in rows:
            symbols, tags = tuple(text.split()), tuple(pos.split())
            if fillable.issuperset(symbols):
                joined = (blank.replace(" ", "_"), "_".join(tags))
                template = Template(tag, text, pos, *joined, head, frequency, symbols, tags)
                self.by_length[len(symbols)].append(template)
        self.pruned = cache(self.prune)

    def prune(self, length, wanted):
        """A configuration's templates, and their cumulative damped weights."""
        templates = self.by_length[length]
        for symbols in wanted:
            templates = [t for t in templates if not symbols.isdisjoint(t.symbols)]
        damping, by_tag, damped = self.settings.damping, Counter(), Counter()
        for template in templates:
            by_tag[template.tag] += template.frequency
            damped[template.tag] += template.frequency**damping
        weights = ((by_tag[t.tag] * t.frequency) ** damping / damped[t.tag] for t in templates)
        return templates, list(accumulate(weights))

    def fitness(self, genes):
        def mean(model, text, length):
            return self.bank.kenlm(model).score(text) / (length + 1)

        def junctions(name, chunks):
            score = self.bank.kenlm(name).score
            total = score(chunks[0][0], True, False)
            total += score(chunks[-1][-1], False, True) - score(chunks[-1][-1], False, False)
            for left, right in pairwise(chunks):
                total += score(f"{left[-1]} {right[0]}", False, False)
                total -= score(left[-1], False, False)
            return total / (len(chunks) + 1)

        n, tokens, weights = len(genes), sum([len(t.symbols) for t in genes]), self.settings.weights
        construction = mean("blank_constructions", " ".join([t.blank for t in genes]), n)
        construction += mean("pos_constructions", " ".join([t.construction for t in genes]), n)
        junction = junctions("cluster_junctions", [t.symbols for t in genes])
        junction += junctions("pos_junctions", [t.tags for t in genes])
        head = mean("head_clusters", " ".join([t.symbols[t.head] for t in genes]), n)
        head += mean("head_pos", " ".join([t.tags[t.head] for t in genes]), n)
        lexical = mean("clusters", " ".join([t.text for t in genes]), tokens)
        lexical += mean("pos", " ".join([t.pos for t in genes]), tokens)
        halves = weights.construction * construction + weights.junction * junction
        halves += weights.head * head + weights.lexical * lexical
        return weights.chunk * mean("chunk_tags", " ".join([t.tag for t in genes]), n) + halves / 2

    def organism(self, keywords, chance):
        while True:
            tokens = chance.randint(8, 20)
            lengths = [1] * chance.randint(-(-tokens // MAX_CHUNK_TOKENS), tokens)
            for slot in chance.choices(range(len(lengths)), k=tokens - len(lengths)):
                lengths[slot] += 1
            wanted = [()] * len(lengths)
            for symbols in keywords:
                for slot in chance.choices(range(len(lengths)), k=4):
                    more = (*wanted[slot], symbols)
                    if len(more) <= lengths[slot] and self.pruned(lengths[slot], more)[0]:
                        wanted[slot] = more
                        break
            slots = list(map(self.pruned, lengths, wanted))
            if sum(map(len, wanted)) == len(keywords) and all(slot[0] for slot in slots):
                genes = [draw(slot, chance) for slot in slots]
                return self.fitness(genes), genes, slots

    def mutant(self, parent, chance):
        genes, slots = list(parent[1]), parent[2]
        slot = chance.randrange(len(genes))
        genes[slot] = draw(slots[slot], chance)
        return self.fitness(genes), genes, slots

    def select(self, population, size):
        population.sort(key=lambda organism: -organism[0])
        settings, blanks, constructions, chosen, rest = self.settings, set(), set(), [], []
        for organism in population:
            before = len(blanks) + len(constructions)
            if len(blanks) < settings.blank_variety * settings.population:
                blanks.add(tuple([t.blank for t in organism[1]]))
            if len(constructions) < settings.construction_variety * settings.population:
                constructions.add(tuple([t.construction for t in organism[1]]))
            (chosen if len(blanks) + len(constructions) > before else rest).append(organism)
        return (chosen + rest)[:size]

    def write(self, words, seed):
        """The best sentence's fitness and words."""
        chance, size = random.Random(seed), self.settings.population
        read = [read_keyword(self.bank, Need(word), False) for word in words]
        keywords = [frozenset(self.symbols[i] for i in k.symbols.nonzero()[0]) for k in read]
        restarts = round(self.settings.restarts * size)
        population = [self.organism(keywords, chance) for _ in range(size)]
        for _ in range(self.settings.generations):
            parents = self.select(population, size // 2 - restarts)
            parents += [self.organism(keywords, chance) for _ in range(restarts)]
            population = parents + [self.mutant(parent, chance) for parent in parents]
        score, genes, _ = self.select(population, 1)[0]
        symbols = [symbol for template in genes for symbol in template.symbols]
        places = [fillers(self.bank, bisect(self.symbols, s) - 1, frozenset()) for s in symbols]
        for keyword, wanted in zip(read, keywords, strict=True):
            place = next((i for i, symbol in enumerate(symbols) if symbol in wanted), 0)
            places[place], symbols[place] = [choice(self.bank, keyword.text, keyword.tag, "")], ""
        starts = accumulate((len(template.symbols) for template in genes), initial=0)
        heads = [start + template.head for start, template in zip(starts, genes, strict=False)]
        return score, fill(self.bank, places, heads, seed)


def draw(slot, chance):
    templates, weights = slot
    return templates[bisect(weights, chance.random() * weights[-1])]
