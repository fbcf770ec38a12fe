-- What each table, view and column of a report bank holds.

COMMENT ON TABLE templates IS 'One sentence pattern, usable or held back.';
COMMENT ON COLUMN templates.template_id IS 'From its text and conditions, so the same in every build.';
COMMENT ON COLUMN templates.text IS 'Literal words and slots, in the written syntax.';
COMMENT ON COLUMN templates.conditions IS 'What must hold of a record, joined by and and or. Empty for none.';
COMMENT ON COLUMN templates.concept_id IS 'Its concept. NULL if it was held back while learning.';
COMMENT ON COLUMN templates.origin IS 'sentence, trimmed (unsupported words cut), clause, shortened (a statement cut), recombined (two spliced) or written.';
COMMENT ON COLUMN templates.reason IS 'Why it is held back. NULL if it is usable.';
COMMENT ON COLUMN templates.reason_id IS 'The kind of that reason, where the learner gave it.';
COMMENT ON COLUMN templates.approved IS 'Whether a person approved or wrote it.';
COMMENT ON COLUMN templates.frequency IS 'The texts that gave it.';
COMMENT ON COLUMN templates.records IS 'The distinct records of those texts.';
COMMENT ON COLUMN templates.says IS 'The fields and derived figures that it says, and its comparisons as a ~ b.';
COMMENT ON COLUMN templates.predicates IS 'The lemmas of its content words.';
COMMENT ON COLUMN templates.relations IS 'Its function words.';
COMMENT ON COLUMN templates.sections IS 'The headings under which it is used.';
COMMENT ON COLUMN templates.needs IS 'The fields that must have been said before it.';
COMMENT ON COLUMN templates.follows IS 'If any: the sentence before must say one of these sets of fields.';

COMMENT ON TABLE sources IS 'One corpus sentence and a template that it gave.';
COMMENT ON COLUMN sources.template_id IS 'The template.';
COMMENT ON COLUMN sources.section IS 'The heading above the sentence, or empty.';
COMMENT ON COLUMN sources.position IS 'The usable sentences before it in its section.';
COMMENT ON COLUMN sources.document_id IS 'The text that it is in.';
COMMENT ON COLUMN sources.source IS 'The file of that text.';
COMMENT ON COLUMN sources.record_id IS 'The record of that text.';
COMMENT ON COLUMN sources.entity IS 'The entity of that record.';
COMMENT ON COLUMN sources.period IS 'The period of that record.';
COMMENT ON COLUMN sources.sentence IS 'The sentence as it was written.';

COMMENT ON TABLE concepts IS 'A group of templates that mean much the same.';
COMMENT ON COLUMN concepts.concept_id IS 'From its commonest template, or as the curation file fixes it.';
COMMENT ON COLUMN concepts.name IS 'The fields that most of its templates say, or the name that a person gave it.';
COMMENT ON COLUMN concepts.templates IS 'Its usable templates.';
COMMENT ON COLUMN concepts.frequency IS 'The sum of their frequencies.';

COMMENT ON TABLE slots IS 'One slot of a template.';
COMMENT ON COLUMN slots.template_id IS 'The template.';
COMMENT ON COLUMN slots.position IS 'Its place among the slots of the template, from 0.';
COMMENT ON COLUMN slots.expression IS 'The field or derived figure that it writes.';
COMMENT ON COLUMN slots.format IS 'Its steps, joined by |.';
COMMENT ON COLUMN slots.fields IS 'The fields that it reads.';

COMMENT ON TABLE conditions IS 'One condition of a template.';
COMMENT ON COLUMN conditions.template_id IS 'The template.';
COMMENT ON COLUMN conditions.condition IS 'What must hold of a record, in the written syntax.';
COMMENT ON COLUMN conditions.fields IS 'The fields that it reads.';

COMMENT ON TABLE admissions IS 'A learned template and one of the five tests that it must pass.';
COMMENT ON COLUMN admissions.template_id IS 'The template.';
COMMENT ON COLUMN admissions.test IS 'slot, join, phrase, synonym or scope.';
COMMENT ON COLUMN admissions.passed IS 'True if it passed.';
COMMENT ON COLUMN admissions.reason IS 'The first fault that the test found, if any.';

COMMENT ON TABLE wording IS 'A word or phrase and a condition that it carries.';
COMMENT ON COLUMN wording.wording IS 'The words, with the slots on either side where those matter.';
COMMENT ON COLUMN wording.condition IS 'What must hold of a record.';
COMMENT ON COLUMN wording.declared IS 'True if the project file states it, false if it was learned.';
COMMENT ON COLUMN wording.support IS 'The distinct records in which the wording is used and the condition holds.';
COMMENT ON COLUMN wording.counterexamples IS 'The uses in which it does not hold.';
COMMENT ON COLUMN wording.counterexample_documents IS 'The first 20 texts with such a use.';

COMMENT ON TABLE fields IS 'One field. Numbered columns and child rows stand once, with # for the number.';
COMMENT ON COLUMN fields.field IS 'Its name.';
COMMENT ON COLUMN fields.type IS 'text, category, boolean, number, date, list or rows.';
COMMENT ON COLUMN fields.records IS 'The records that have it.';
COMMENT ON COLUMN fields.expected IS 'False if writers mostly leave it out.';
COMMENT ON COLUMN fields.templates IS 'The usable templates that say it.';
COMMENT ON COLUMN fields.low IS 'The least value of a number.';
COMMENT ON COLUMN fields.high IS 'The greatest value of a number.';
COMMENT ON COLUMN fields.known_values IS 'Its values, where they are few.';

COMMENT ON TABLE sections IS 'One section of a report.';
COMMENT ON COLUMN sections.position IS 'Its place, from 0.';
COMMENT ON COLUMN sections.heading IS 'Its heading as a template, or empty.';
COMMENT ON COLUMN sections.expected IS 'What it should say where a record has it.';
COMMENT ON COLUMN sections.fixed IS 'Paragraphs that stand in place of learned sentences.';

COMMENT ON TABLE disagreements IS 'A figure in the corpus that stands where a field does, but is not the value in its record.';
COMMENT ON COLUMN disagreements.document_id IS 'The text.';
COMMENT ON COLUMN disagreements.source IS 'The file of that text.';
COMMENT ON COLUMN disagreements.field IS 'The field or derived figure.';
COMMENT ON COLUMN disagreements.value IS 'What the record has.';
COMMENT ON COLUMN disagreements.written IS 'What the text has.';
COMMENT ON COLUMN disagreements.sentence IS 'The sentence as it was written.';

COMMENT ON TABLE concept_positions IS 'How often a concept stands at a position.';
COMMENT ON COLUMN concept_positions.section IS 'The heading.';
COMMENT ON COLUMN concept_positions.position IS 'The place in the section, from 0.';
COMMENT ON COLUMN concept_positions.concept_id IS 'The concept.';
COMMENT ON COLUMN concept_positions.frequency IS 'Sentences.';

COMMENT ON TABLE template_positions IS 'How often a template stands at a position.';
COMMENT ON COLUMN template_positions.section IS 'The heading.';
COMMENT ON COLUMN template_positions.position IS 'The place in the section, from 0.';
COMMENT ON COLUMN template_positions.template_id IS 'The template.';
COMMENT ON COLUMN template_positions.frequency IS 'Sentences.';

COMMENT ON TABLE slot_sequences IS 'How often a sentence gives these fields in this order.';
COMMENT ON COLUMN slot_sequences.slots IS 'The expressions of its slots.';
COMMENT ON COLUMN slot_sequences.frequency IS 'Sentences.';

COMMENT ON TABLE slot_averages IS 'The mean size of the sentences of a concept at a position.';
COMMENT ON COLUMN slot_averages.section IS 'The heading.';
COMMENT ON COLUMN slot_averages.position IS 'The place in the section, from 0.';
COMMENT ON COLUMN slot_averages.concept_id IS 'The concept.';
COMMENT ON COLUMN slot_averages.mean_slots IS 'Slots in a sentence.';
COMMENT ON COLUMN slot_averages.mean_words IS 'Tokens in a sentence.';

COMMENT ON TABLE transitions IS 'How often one template follows another.';
COMMENT ON COLUMN transitions.section IS 'The heading.';
COMMENT ON COLUMN transitions.position IS 'The place of the second in the section.';
COMMENT ON COLUMN transitions.previous_template_id IS 'The first template.';
COMMENT ON COLUMN transitions.previous_concept_id IS 'Its concept.';
COMMENT ON COLUMN transitions.template_id IS 'The second template.';
COMMENT ON COLUMN transitions.concept_id IS 'Its concept.';
COMMENT ON COLUMN transitions.frequency IS 'Pairs of sentences.';

COMMENT ON TABLE replay IS 'The trial''s reports against texts that it never saw, field by field.';
COMMENT ON COLUMN replay.field IS 'Its name.';
COMMENT ON COLUMN replay.writers_said IS 'The held-out texts that state it.';
COMMENT ON COLUMN replay.bank_said IS 'Those of them whose report states it too.';
COMMENT ON COLUMN replay.figures_off IS 'Those whose figure is not what the slot gives.';
COMMENT ON COLUMN replay.choices_tried IS 'The texts in which a rule predicts its wording.';
COMMENT ON COLUMN replay.choices_contradicted IS 'Those of them that have other wording.';

COMMENT ON VIEW top_templates IS 'The usable templates of each concept, commonest first.';
COMMENT ON COLUMN top_templates.concept_id IS 'The concept.';
COMMENT ON COLUMN top_templates.concept IS 'Its name.';
COMMENT ON COLUMN top_templates.rank IS '1 for its commonest template.';
COMMENT ON COLUMN top_templates.template_id IS 'The template.';
COMMENT ON COLUMN top_templates.text IS 'Its words and slots.';
COMMENT ON COLUMN top_templates.conditions IS 'What must hold of a record.';
COMMENT ON COLUMN top_templates.frequency IS 'The texts that gave it.';

COMMENT ON VIEW held_back IS 'The templates that are never used, commonest first.';
COMMENT ON COLUMN held_back.template_id IS 'The template.';
COMMENT ON COLUMN held_back.text IS 'Its words and slots.';
COMMENT ON COLUMN held_back.reason IS 'Why it is held back.';
COMMENT ON COLUMN held_back.frequency IS 'The texts that gave it.';
COMMENT ON COLUMN held_back.says IS 'The fields that it would say.';

COMMENT ON VIEW unsayable_fields IS 'The fields that no usable template says.';
COMMENT ON COLUMN unsayable_fields.field IS 'Its name.';
COMMENT ON COLUMN unsayable_fields.records IS 'The records that have it.';
COMMENT ON COLUMN unsayable_fields.expected IS 'False if writers mostly leave it out.';
COMMENT ON COLUMN unsayable_fields.held_back IS 'The held-back templates that would say it.';
COMMENT ON COLUMN unsayable_fields.main_reason IS 'Why the commonest of those is held back.';

COMMENT ON VIEW template_sources IS 'Each template beside the sentences that it came from.';
COMMENT ON COLUMN template_sources.template_id IS 'The template.';
COMMENT ON COLUMN template_sources.template IS 'Its words and slots.';
COMMENT ON COLUMN template_sources.origin IS 'How it was made from the sentence.';
COMMENT ON COLUMN template_sources.sentence IS 'The sentence as it was written.';
COMMENT ON COLUMN template_sources.document_id IS 'The text that it is in.';
COMMENT ON COLUMN template_sources.source IS 'The file of that text.';
