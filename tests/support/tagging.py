"""Tag one text as a build would."""

from nlg_core.tag.models import get_model
from nlg_core.tag.stages import load_tagger


def tag_text(text, tagger, root):
    return next(load_tagger(tagger.name, str(get_model(tagger, root)), tagger.gpu)([text]))
