"""What steers the search to its candidates, in log 10 of a probability. The ranker orders them.

The word model, the links and each word's choices are probabilities from the corpus, and weigh 1.
"""

# The sentence.
SHAPE = 0.5  # the shape's probability, much of which the words' choices have already paid
TOKEN = 3.3  # for each token, since every probability favours the short
SLACK = 4  # the tokens past the least length that still earn it
PADDING = -3.0  # a comma, a helping verb or a stray "back", which is length and nothing more
REPEAT = -1.2  # of a preposition or conjunction
PASSIVE = -2.0  # it is spared a subject, and must not be chosen for that
RARE_CHOICE = 1.5  # a verb's rarer first step pays this much more, as it may be a parser's slip

# A link's gain: how much likelier its dependent is there than anywhere.
USE = 3.0  # n uses raise the odds that the two words' kinds foretell by at most this times n²
NOT_AN_AGENT = -1.0  # a thing is the subject of what people do
PERSON = 0.3  # any person does what "he" does, and this much more gladly
NEW_ATTRIBUTE = -1.0  # what hangs from a noun, divided by one more than its uses

# A link's score.
EVEN = 0.7  # the gain at which a link is as likely to make sense as not
SENSE = 4.0  # times the log of the chance that it does
FILLER_GAIN = 0.3  # times the gain, which between keywords weighs 1
THIN = -2.8  # a filler's link, divided by the number of passages that have it
USURPER = -2.5  # a filler is a keyword's subject or object, as another keyword might have been
ATTRIBUTE = -1.5  # a filler hangs from a noun, or stands before it as a noun
TERM = -1.5  # a filler keeps to one head, and so gives it a special sense: "periodic table"
SPLICE = -0.7  # a phrase hangs from another word than in its own sentence
JUNCTION = -0.4  # it follows another word
UNATTESTED = -1.2  # a requested modifier or determiner, or a filler as head, that the corpus lacks
LAST_RESORT = -3.5  # a form that the word model lacks, or a link that only a wider search allows

# Words.
READING = 1.5  # times the log of how usual a keyword's part of speech is
FILLER = -0.6  # a content word that wasn't asked for
ON_TOPIC = 8.0  # and for each unit of cosine between its topic and the keywords'
FILLER_VERB = -2.5  # it is a verb, where a keyword could have been
HARMLESS = 1.0  # it is a keyword's adjective, or a person as the subject, which seldom spoil sense
DEFINITE = -0.6  # "the", since no sentence before this one has brought anything in
PRONOUN = -2.0  # it stands for nobody, and says less than a noun
NOISE = 0.5  # the spread of the seeded nudge that each filler gets
