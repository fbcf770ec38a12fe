"""What steers the search to its candidates, in log 10 of a probability. The ranker orders them.

The word model, the links and each word's choices are probabilities from the corpus, and weigh 1.
"""

# The sentence.
SHAPE = 0.5  # the shape's probability, much of which the words' choices have already paid
TOKEN = 2.4  # for each token, since every probability favours the short
LATE_TOKEN = 0.6  # in its stead, once the sentence is `SLACK` tokens past its least length
SLACK = 4
PADDING = -1.8  # a comma or a helping verb, which is length and nothing more
REPEAT = -1.2  # of a preposition or conjunction
PASSIVE = -1.5  # it is spared a subject, and must not be chosen for that
RARE_CHOICE = 0.5  # a verb's rarer first step pays this much more, as it may be a parser's slip

# Links.
STRONGEST_LINK = 2.5  # between keywords, so that one rare pair can't carry a sentence
FILLER_LINK = 0.6  # what is left of that for each end that is a filler
BETWEEN_KEYWORDS = 1.0  # the corpus links two keywords so
THIN = -2.8  # a filler's link, divided by the number of passages that have it
USURPER = -1.5  # a filler is the object of a keyword, as another keyword might have been
SPLICE = -0.7  # a phrase hangs from another word than in its own sentence
JUNCTION = -0.4  # it follows another word

# Links that the corpus lacks.
NEW_ROLE = -0.5  # a verb's subject, object or setting
NEW_PREPOSITION = -2.2  # any other of its prepositions
NEW_ATTRIBUTE = -3.2  # what hangs from a noun
UNATTESTED = -1.2  # a requested modifier or determiner, or besides those above, a filler as head
UNLIKE = 0.3  # for each tenfold by which the link is less likely than chance
NOT_AN_AGENT = -1.8  # a noun that seldom acts as a subject, the more as its verb favours people
AN_AGENT = -1.5  # one that often acts, in any other role
LAST_RESORT = -3.5  # a form that the word model lacks, or a link that only a wider search allows

# Words.
FILLER = -0.6  # a content word that wasn't asked for
ON_TOPIC = 8.0  # and for each unit of cosine between its topic and the keywords'
PRONOUN = -2.2  # it stands for nobody, and says less than a noun
NOISE = 0.2  # the spread of the seeded nudge that each filler gets
