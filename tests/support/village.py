"""A model-written corpus of village life, with its trees, so that it needs no tagger."""

import random

import treebank

# lemma, third person, past, present participle, objects, and prepositions with their nouns.
VERBS = [
    ("eat", "eats", "ate", "eating", "apple cake egg", "in kitchen, at table, with spoon"),
    ("run", "runs", "ran", "running", "", "in field, to river, on road"),
    ("kick", "kicks", "kicked", "kicking", "ball stone", "in field, on road"),
    ("read", "reads", "read", "reading", "book letter", "in garden, at table"),
    ("sleep", "sleeps", "slept", "sleeping", "", "in barn, on bed"),
    ("carry", "carries", "carried", "carrying", "basket box umbrella", "to market, on road"),
    ("paint", "paints", "painted", "painting", "door boat fence", "with brush, in barn"),
    ("feed", "feeds", "fed", "feeding", "cat horse dog", "in barn, in garden"),
    ("walk", "walks", "walked", "walking", "", "to market, in garden, with dog"),
    ("find", "finds", "found", "finding", "egg letter stone cat", "in box, on road, in basket"),
]
PEOPLE = ["farmer", "teacher", "girl", "boy", "baker", "sailor"]
ADJECTIVES = ["large", "red", "old", "small", "influential"]
ADVERBS = ["slowly", "quietly", "early"]


def plural(noun):
    return noun + ("es" if noun.endswith(("x", "sh")) else "s")


class Sentence:
    """Words in `treebank`'s notation, whose heads are labels until the end."""

    def __init__(self, chance):
        self.chance, self.words = chance, []

    def add(self, word, tag, head, relation, lemma="", label=None, entity=""):
        self.words.append((label, word, tag, head, relation, lemma, entity))

    def noun(self, lemma, head, relation, many=False, preposition=None):
        label = object()
        words = [(self.chance.choice(ADJECTIVES), "JJ", "amod")] * (self.chance.random() < 0.3)
        vowel = (words[0][0] if words else lemma)[0] in "aeiou"
        article = "the" if many or self.chance.random() < 0.6 else "an" if vowel else "a"
        words = [(preposition, "IN", "case")] * bool(preposition) + [(article, "DT", "det"), *words]
        for word, tag, attached_by in words:
            self.add(word, tag, label, attached_by, "a" if word == "an" else word)
        self.add(
            plural(lemma) if many else lemma, "NNS" if many else "NN", head, relation, lemma, label
        )

    def subject(self, head):
        """Add a subject, and say whether it is plural."""
        many, kind = self.chance.random() < 0.3, self.chance.random()
        if kind < 0.3:
            self.add("they" if many else self.chance.choice(["he", "she"]), "PRP", head, "nsubj")
        elif kind < 0.4 and not many:
            self.add(self.chance.choice(["Anna", "Tom"]), "NNP", head, "nsubj", entity="B-PERSON")
        else:
            self.noun(self.chance.choice(PEOPLE), head, "nsubj", many)
        return many

    def predicate(self, label, head, relation, tag, gap=False):
        verbs = [verb for verb in VERBS if verb[4] or not gap]
        lemma, third, past, ongoing, objects, places = self.chance.choice(verbs)
        form = {"VBZ": third, "VBD": past, "VBG": ongoing}.get(tag, lemma)
        self.add(form, tag, head, relation, lemma, label)
        if objects and not gap:
            self.noun(self.chance.choice(objects.split()), label, "obj", self.chance.random() < 0.3)
        if self.chance.random() < 0.7:
            preposition, noun = self.chance.choice(places.split(", ")).split()
            self.noun(noun, label, "obl", preposition=preposition)
        if self.chance.random() < 0.1:
            self.add(self.chance.choice(ADVERBS), "RB", label, "advmod")
        elif self.chance.random() < 0.1:
            self.add("in", "IN", "year" + label, "case")
            self.add(str(self.chance.randint(1900, 1905)), "CD", label, "obl", "", "year" + label)

    def statement(self):
        many, kind = self.subject("root"), self.chance.random()
        if kind < 0.1:
            self.add("were" if many else "was", "VBD", "root", "cop", "be")
            self.add(self.chance.choice(ADJECTIVES), "JJ", None, "root", label="root")
            return
        tag = "VBD" if kind < 0.6 else "VBG" if kind < 0.7 else "VBP" if many else "VBZ"
        if tag == "VBG":
            self.add("are" if many else "is", "VBP" if many else "VBZ", "root", "aux", "be")
        self.predicate("root", None, "root", tag)
        if self.chance.random() < 0.3:
            self.add("and", "CC", "second", "cc")
            self.predicate("second", "root", "conj", tag)
        elif self.chance.random() < 0.2:
            self.add("because", "IN", "second", "mark")
            self.subject("second")
            self.predicate("second", "root", "advcl", "VBD")

    def tree(self, questions=0.08):
        asks = self.chance.random() < questions
        if asks:
            self.add("what", "WP", "root", "obj")
            self.add("did", "VBD", "root", "aux", "do")
            self.subject("root")
            self.predicate("root", None, "root", "VB", gap=True)
        else:
            self.statement()
        self.add("+?" if asks else "+.", ".", "root", "punct")
        places = {word[0]: i for i, word in enumerate(self.words, 1)} | {None: 0}
        items = [
            f"{word}/{tag}/{places[head]}/{relation}/{lemma}/{entity}"
            for _, word, tag, head, relation, lemma, entity in self.words
        ]
        return " ".join([items[0][0].upper() + items[0][1:], *items[1:]])


class Order(Sentence):
    def statement(self):
        self.predicate("root", None, "root", "VB")
        if self.chance.random() < 0.5:
            self.add("and", "CC", "second", "cc")
            self.predicate("second", "root", "conj", "VB")


def trees(count=2000):
    chance = random.Random(0)
    return [Sentence(chance).tree() for _ in range(count)]


def orders(count=400):
    """The same village's deeds, as a book of instructions has them."""
    chance = random.Random(0)
    return [Order(chance).tree(questions=0) for _ in range(count)]


def make_project(folder, settings="", sentences=None):
    folder.mkdir(parents=True, exist_ok=True)
    sentences = sentences or trees()
    documents = (treebank.conllu(sentences[i : i + 20]) for i in range(0, len(sentences), 20))
    text = "".join(f"# newdoc id = d{i}\n{document}" for i, document in enumerate(documents))
    (folder / "village.conllu").write_text(text)
    head = 'kind = "sentences"\n[corpus]\npath = "village.conllu"\n[tagger]\nname = "conllu"\n'
    (folder / "phrasemill.toml").write_text(head + settings)
    return folder
