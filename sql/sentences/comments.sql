-- No rows. What each table, view and column of a sentence bank means.

COMMENT ON TABLE templates IS 'A row is a chunk template: a phrase whose content words stand as their clusters.';
COMMENT ON COLUMN templates.template_id IS 'A hash of the chunk tag and the text.';
COMMENT ON COLUMN templates.chunk_tag IS 'The extended chunk tag: NP, VP, PP and so on, WNP with a wh-word, or a mark.';
COMMENT ON COLUMN templates.text IS 'The symbols: stopwords and marks as they are, entity types, and tags with a cluster id.';
COMMENT ON COLUMN templates.pos_construction IS 'The extended part of speech of each symbol.';
COMMENT ON COLUMN templates.blank_construction IS 'The stopwords and marks, with BLANK for everything else.';
COMMENT ON COLUMN templates.tokens IS 'The number of symbols.';
COMMENT ON COLUMN templates.head IS 'The index of the head among the symbols, from 0.';
COMMENT ON COLUMN templates.frequency IS 'How many chunks of the corpus have this template.';
COMMENT ON COLUMN templates.source_id IS 'A sentence in sources that has it.';

COMMENT ON TABLE sources IS 'A row is a distinct sentence that the bank learned from.';
COMMENT ON COLUMN sources.source_id IS 'A hash of the letters and digits of the sentence.';
COMMENT ON COLUMN sources.document_id IS 'The first document that has it.';
COMMENT ON COLUMN sources.source IS 'The file of that document.';
COMMENT ON COLUMN sources.text IS 'The sentence as it was written.';

COMMENT ON TABLE word_clusters IS 'A row is a content word with one of its parts of speech.';
COMMENT ON COLUMN word_clusters.word IS 'The word, in lower case.';
COMMENT ON COLUMN word_clusters.tag IS 'Its Penn Treebank tag.';
COMMENT ON COLUMN word_clusters.cluster_id IS 'The k-means cluster of the pair, which may also hold words of other tags.';
COMMENT ON COLUMN word_clusters.symbol IS 'The tag and the cluster id, as they stand in templates.';
COMMENT ON COLUMN word_clusters.frequency IS 'How often the corpus has the word with this tag.';

COMMENT ON TABLE ngram_counts IS 'A row is a unigram of one model, or a longer n-gram seen twice or more. The models also hold those seen once.';
COMMENT ON COLUMN ngram_counts.model IS 'The model, which is the file models/<model>.klm.';
COMMENT ON COLUMN ngram_counts.n IS 'The number of symbols.';
COMMENT ON COLUMN ngram_counts.ngram IS 'The symbols, with spaces between them. <s> and </s> bound a sentence.';
COMMENT ON COLUMN ngram_counts.frequency IS 'How often the corpus has it.';

COMMENT ON VIEW template_sources IS 'A row is a template with a sentence that it came from.';
COMMENT ON COLUMN template_sources.template_id IS 'The id in templates.';
COMMENT ON COLUMN template_sources.chunk_tag IS 'The extended chunk tag.';
COMMENT ON COLUMN template_sources.template IS 'The symbols of the template.';
COMMENT ON COLUMN template_sources.frequency IS 'How many chunks of the corpus have it.';
COMMENT ON COLUMN template_sources.sentence IS 'One sentence that has it.';
COMMENT ON COLUMN template_sources.document_id IS 'The document of that sentence.';
COMMENT ON COLUMN template_sources.source IS 'The file of that document.';

COMMENT ON VIEW cluster_members IS 'A row is a word with one of its tags, and the words that can take its place.';
COMMENT ON COLUMN cluster_members.word IS 'The word, in lower case.';
COMMENT ON COLUMN cluster_members.tag IS 'Its Penn Treebank tag.';
COMMENT ON COLUMN cluster_members.cluster_id IS 'Its cluster.';
COMMENT ON COLUMN cluster_members.symbol IS 'The tag and the cluster id, as they stand in templates.';
COMMENT ON COLUMN cluster_members.frequency IS 'How often the corpus has the word with this tag.';
COMMENT ON COLUMN cluster_members.size IS 'How many words have this symbol.';
COMMENT ON COLUMN cluster_members.members IS 'The 20 commonest of them.';
