"""Tag entities other than genes, by their names in a user's lexicon."""

from biotopics.literature.lexicon import Lexicon
from biotopics.literature.records import Mention
from biotopics.literature.tagger.matching import Matcher, Text

SHORT_NAME = 4  # characters; names this short must match in case too, or "NO" would match "no"


class PlainTagger:
    """Call it on a text to get its mentions. Their ids are the lexicon's symbols."""

    def __init__(self, lexicon: Lexicon, entity_type: str) -> None:
        self._lexicon, self._type = lexicon, entity_type
        self._matcher = Matcher(lexicon.names)

    def __call__(self, string: str) -> tuple[Mention, ...]:
        text = Text(string)
        mentions = []
        for match in self._matcher.find(text):
            spellings = [claim.spelling for claim in self._lexicon.names[match.key]]
            as_in_sentence = match.text[:1].lower() + match.text[1:]
            if len(match.key) > SHORT_NAME or {match.text, as_in_sentence} & {*spellings}:
                symbols = self._lexicon.symbols(match.text)
                mentions.append(Mention(*text.place(match), match.text, self._type, symbols))
        return tuple(mentions)
