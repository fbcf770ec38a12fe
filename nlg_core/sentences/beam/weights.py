"""What steers the search to its candidates, in log 10 of a probability. The ranker orders them.

The word model, the links and each word's choices are probabilities from the corpus, and weigh 1.
"""

SHAPE = 0.5  # the shape's probability, much of which the words' choices have already paid
TOKEN = 1.6  # for each token, since every probability favours the short
LATE_TOKEN = 0.6  # in its stead, once the sentence is `SLACK` tokens past its least length
SLACK = 4
STRONGEST_LINK = 2.5  # between keywords, so that one rare pair can't carry a sentence
FILLER_LINK = 0.6  # what is left of that for each end that is a filler
SPLICE = -0.7  # a phrase hangs from another word than in its own sentence
JUNCTION = -0.4  # it follows another word
UNATTESTED = -1.2  # the corpus never links the two
THIN = -1.2  # a filler's link, divided by the number of passages that have it
NOT_A_PERSON = -1.2  # a thing as an unattested subject, the more as its verb favours people
PADDING = -1.2  # a comma or a helping verb, which is length and nothing more
FILLER = -1.0  # a content word that wasn't asked for
ON_TOPIC = 4.0  # and for each unit of cosine between its topic and the keywords'
REPEAT = -1.2  # of a preposition or conjunction
LAST_RESORT = -3.5  # a form that the word model lacks, or a link that only a wider search allows
NOISE = 0.2  # the spread of the seeded nudge that each filler gets
