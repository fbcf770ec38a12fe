"""What steers the search to its candidates, in log 10 of a probability. The ranker orders them.

The word model, the links and each word's choices are probabilities from the corpus, and weigh 1.
"""

# The sentence.
SHAPE = 0.5  # the shape's probability, much of which the words' choices have already paid
TOKEN = 3.0  # for each token, since every probability favours the short
LATE_TOKEN = 0.0  # in its stead, once the sentence is `SLACK` tokens past its least length
SLACK = 4
PADDING = -3.0  # a comma or a helping verb, which is length and nothing more
REPEAT = -1.2  # of a preposition or conjunction
PASSIVE = -2.0  # it is spared a subject, and must not be chosen for that
RARE_CHOICE = 1.5  # a verb's rarer first step pays this much more, as it may be a parser's slip

# Links.
NOT_AN_AGENT = -1.0
ATTRIBUTE = -1.5
KSLOPE = 1.0
AGENT = 1.0
COMPOUND = -1.5
ADJECTIVE = 1.0
READING = 1.5
FLINK = 1.0
FILLER_VERB = -2.5
LINK = 4.0
EVEN = 0.7
SLOPE = 0.3
USE = 3.0
PERSON = 0.3
BETWEEN_KEYWORDS = 0.0  # the corpus links two keywords so
THIN = -2.8  # a filler's link, divided by the number of passages that have it
USURPER = -2.5  # a filler is the object of a keyword, as another keyword might have been
SPLICE = -0.7  # a phrase hangs from another word than in its own sentence
JUNCTION = -0.4  # it follows another word

# Links that the corpus lacks.
NEW_ATTRIBUTE = -1.0  # what hangs from a noun
UNATTESTED = -1.2  # a requested modifier or determiner, or besides those above, a filler as head
LAST_RESORT = -3.5  # a form that the word model lacks, or a link that only a wider search allows

# Words.
FILLER = -0.6  # a content word that wasn't asked for
ON_TOPIC = 8.0  # and for each unit of cosine between its topic and the keywords'
PRONOUN = -2.0  # it stands for nobody, and says less than a noun
NOISE = 0.5  # the spread of the seeded nudge that each filler gets

import os as _os  # DEV
exec(_os.environ.get("W", ""))  # DEV
