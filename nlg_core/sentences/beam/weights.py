"""The beam's weights and costs, in the word model's units: log 10 of a probability."""

# The parts of the score, against a weight of 1 for the word model.
LINK = 0.9  # how much likelier a word is as this head's dependent than anywhere
CHOICE = 1.0  # what follows a verb or noun: an object, a preposition, nothing
FORM = 0.6  # a verb's tense and voice
ARTICLE = 0.9  # a noun's article and number
READING = 1.3  # a keyword's part of speech
TOKEN = 1.15  # for each token, since every probability favours the short
LATE_TOKEN = 0.3  # in its stead, once the sentence is `SLACK` tokens past its least length
SLACK = 2

# Links.
STRONGEST_LINK = 3.0
STRONGEST_LINK_TO_FILLER = 2.0
BYSTANDER = -0.6  # the least for a keyword after "with" or "near", which commit to little
BYSTANDER_CHOICE = -1.2  # and for choosing those two
UNATTESTED = -0.3  # between keywords
UNATTESTED_ARGUMENT = -0.5  # as an object, or after a preposition that the verb selects
UNATTESTED_FOR_FILLER = -1.2  # a word of our choosing heads a keyword that it never had
UNATTESTED_RELAXED = -3.0  # any other, once a search without them has failed
UNATTESTED_NOUN_HEAD = -1.5
SAME_TOPIC = 2.0  # for each unit of cosine between the topics of two content words
INANIMATE_SUBJECT = -1.8
BETWEEN_FILLERS = -1.5  # such a link only pads the sentence

# Words.
RARE_WORD = -3.5  # the word model scores it as its whole class
FILLER = -2.4
FILLER_VERB = 0.3
ON_TOPIC = 5.0  # for each unit of mean cosine between its topic and the keywords'
TOPIC_BASE = 0.3  # the cosine that neither helps nor harms
AGENT = 0.7  # a noun for a person as the subject, which the word model finds dearer than a pronoun
PROGRESSIVE = 0.5  # rare in running text, but apt for a sentence that stands alone
COMMON_FILLER = -0.6  # for each tenfold frequency: "time" and "part" fit anywhere, and say nothing
MODIFIER = -0.4
BARE_SUBJECT = -0.8
PRONOUN = -0.9
REPEAT = -1.2  # of a preposition or conjunction
USED_BEFORE = -2.0  # a word of our choosing that an earlier sentence for this request had
NOISE = 0.25  # the spread of the seeded nudge that each word of our choosing gets
