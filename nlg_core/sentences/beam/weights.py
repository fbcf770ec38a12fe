"""What steers the search to its candidates, which the ranker then orders.

Five points multiply the odds that a sentence makes sense by e. Logs are to base 10.
"""

# These follow a regression on model-labelled sentences, which docs/benchmarks.md describes.
SHAPE = 1.5  # times the log of the shape's probability
VOICE = 3.0  # times the log of how usual a verb's voice is for it
READING = 2.2  # and a keyword's part of speech
ROLE = 1.6  # and a keyword's relation, under any head
NO_VERB = -4.0  # a keyword isn't a verb, times the share of its uses that are
SENSE = 30.0  # times the log of the chance that a link makes sense
LOOSE_SENSE = 6.0  # the same for a person who acts, and for one verb after another
KEYWORD_LINK = 2.5  # it joins two keywords, and not each to a filler
SETTING = 2.2  # a keyword is only put in the scene: "in", "with"
PREPOSITION = -1.5  # it has any other preposition
UNDERGOES = -5.0  # something is done to a person who wasn't asked for
SPLICE = -1.5  # a phrase hangs from another word than in its own sentence
REPEAT = -1.5  # of a preposition or conjunction
ON_TOPIC = 16.0  # for each unit of cosine by which a filler verb is off the keywords' topic
FILLER_VERB = -3.0  # a filler is a verb, where a keyword could have been
PROGRESSIVE = 0.7  # rare in running text, but apt for a sentence that stands alone
PHRASES = {  # by role
    "and verb": 4.0,
    "gerund": 3.0,
    "relative": 2.0,
    "claim": -2.0,
    "kind": -5.0,
    "place": -3.5,
    "and noun": -1.5,
    "attribute": -1.0,
}

# These are set by reading. They buy length, fluency and variety, at some cost in sense.
WORDS = 1.2  # times the log of the word model's probability
TOKEN = 4.5  # for each token, since every probability favours the short
SLACK = 4  # the tokens past the least length that still earn it
PADDING = -3.1  # a comma, a helping verb or a stray "back", which is length and nothing more
PASSIVE = -2.5  # it is spared a subject, and must not be chosen for that
RARE_CHOICE = 1.5  # a verb's rarer first step pays this much more, as it may be a parser's slip
JUNCTION = -0.4  # a phrase follows another word than in its own sentence
DEFINITE = -0.4  # "the", since no sentence before this one has brought anything in
PRONOUN = -2.4  # it stands for nobody, and says less than a noun
STYLE_NOISE = 1.2  # the spread of a seeded nudge to pronouns and helpers, or "He was" opens most

# What the corpus hardly has.
THIN = -2.8  # a modifier, divided by the number of passages that have it
UNATTESTED = -1.2  # a requested modifier or determiner, or a filler as head, that the corpus lacks
LAST_RESORT = -3.5  # a form that the word model lacks, or a link that only a wider search allows

# Fillers: the content words that weren't asked for.
FILLER = 1.0  # one that is sure to suit
FILLER_SENSE = 18.0  # times the log of the chance that it does
MODIFIER = 1.2  # it only describes a keyword
CROWDED = -3.0  # it hangs from another filler, or stands beside one
RARITY = 0.4  # times how rare a thing's modifier is, since the commonest say least
NOISE = 0.3  # the spread of the seeded nudge that each gets

# A person as the subject, who also pays the log of that word's share of all words for people.
PERSON_ON_TOPIC = 11.0  # times the cosine with the keywords' topic
PERSON_NEARBY = 2.3  # times the log of how much more than others it is mentioned near a keyword
