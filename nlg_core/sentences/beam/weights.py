"""What steers the search to its candidates, in log 10 of a probability. The ranker orders them.

The links and each word's choices are probabilities from the corpus, and weigh 1.
"""

# The sentence.
WORDS = 1.8  # the word model's probability
SHAPE = 0.5  # the shape's probability, much of which the words' choices have already paid
TOKEN = 5.9  # for each token, since every probability favours the short
SLACK = 4  # the tokens past the least length that still earn it
PADDING = -4.0  # a comma, a helping verb or a stray "back", which is length and nothing more
REPEAT = -1.2  # of a preposition or conjunction
PASSIVE = -3.5  # it is spared a subject, and must not be chosen for that
RARE_CHOICE = 1.5  # a verb's rarer first step pays this much more, as it may be a parser's slip

# A link's gain: how much likelier the head has that dependent, in that relation, than any word has.
USE = 2.0  # n uses raise the odds that the two words' kinds foretell by at most this times n²
NOT_AN_AGENT = -1.5  # a thing is the subject of what people do
PERSON = 0.3  # any person does what "he" does, and this much more gladly
NEW_ATTRIBUTE = -2.0  # what hangs from a noun, divided by one more than its uses

# A link's score.
EVEN = 0.7  # the gain at which a link is as likely to make sense as not
SENSE = 5.5  # times the log of the chance that it does
KEYWORD_GAIN = 4.0  # times the gain between two keywords, whose roles no length may buy
THIN = -2.8  # a link to a filler as head, divided by the number of passages that have it
SPLICE = -0.7  # a phrase hangs from another word than in its own sentence
JUNCTION = -0.4  # it follows another word
UNATTESTED = -1.2  # a requested modifier or determiner, or a filler as head, that the corpus lacks
LAST_RESORT = -3.5  # a form that the word model lacks, or a link that only a wider search allows

# Words.
READING = 2.2  # times the log of how usual a keyword's part of speech is
DEFINITE = -0.8  # "the", since no sentence before this one has brought anything in
PRONOUN = -3.0  # it stands for nobody, and says less than a noun

# Fillers: the content words that weren't asked for.
FILLER = 1.0  # one that is sure to suit
FILLER_SENSE = 18.0  # times the log of the chance that it does
CROWDED = -4.0  # it hangs from another filler, or stands beside one
RARITY = 1.5  # times how rare a thing's modifier is, since the commonest say least
ON_TOPIC = 8.0  # for each unit of cosine by which a verb is off the keywords' topic
FILLER_VERB = -2.5  # it is a verb, where a keyword could have been
NOISE = 0.5  # the spread of the seeded nudge that each gets

# A person as the subject, who also pays the log of that word's share of all words for people.
PERSON_ON_TOPIC = 11.0  # times the cosine with the keywords' topic
PERSON_NEARBY = 2.3  # times the log of how much more than others it is mentioned near a keyword
