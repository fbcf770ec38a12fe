"""The limits on input, set well above what people bring. docs/inputs.md lists them."""

from nlg_core.corpus.limits import SENTENCE_TOKENS as SENTENCE_TOKENS

CELL_CHARACTERS = 100_000
DOCUMENT_CHARACTERS = 2_000_000
PARAGRAPH_CHARACTERS = 50_000
REQUEST_CHARACTERS = 100_000
LIST_ITEMS = 10_000
NESTING = 8
COLUMNS = 20_000

# One line, JSON record or wiki page.
RECORD_BYTES = 16 << 20
# An HTML, Markdown or Word file, unpacked and without its pictures; these are parsed whole.
DOCUMENT_BYTES = 64 << 20
WORKBOOK_BYTES = 1 << 30
# A gzip or bz2 file may unpack to the larger of these.
UNPACKED_BYTES = 512 << 20
UNPACKED_RATIO = 200

# The rows from which a column's decimal mark, date order and kind are told.
SAMPLE_ROWS = 10_000
SAMPLE_CHARACTERS = 32 << 20
