"""The beam's weights and costs, in the word model's units: log 10 of a probability."""

# The parts of the score, against a weight of 1 for the word model.
LINK = 0.9  # how much likelier a word is as this head's dependent than anywhere
CHOICE = 1.0  # what follows a verb or noun: an object, a preposition, nothing
FORM = 0.6  # a verb's tense and voice, a noun's article and number
READING = 0.8  # a keyword's part of speech
TOKEN = 1.15  # for each token, since every probability favours the short

# Links.
STRONGEST_LINK = 2.8
UNATTESTED = -0.3  # between keywords
UNATTESTED_FOR_FILLER = -1.2  # a word of our choosing heads a keyword that it never had
UNATTESTED_RELAXED = -3.0  # any other, once a search without them has failed
UNATTESTED_NOUN_HEAD = -0.7
INANIMATE_SUBJECT = -1.5
BETWEEN_FILLERS = -1.5  # such a link only pads the sentence

# Words.
RARE_WORD = -3.5  # the word model scores it as its whole class
FILLER = -0.6
COMMON_FILLER = -0.6  # for each tenfold frequency: "time" and "part" fit anywhere, and say nothing
MODIFIER = -0.3
PRONOUN = -0.9
REPEAT = -1.2  # of a preposition or conjunction
USED_BEFORE = -2.0  # a word of our choosing that an earlier sentence for this request had
NOISE = 0.25  # the spread of the seeded nudge that each word of our choosing gets
