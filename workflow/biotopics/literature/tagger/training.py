"""Learn the tagger's two tables, `usage.tsv` and `weights.tsv`, from annotated abstracts."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from biotopics.literature.lexicon import Lexicon, name_key
from biotopics.literature.records import GENE, Abstract, Mention
from biotopics.literature.tagger.candidates import CandidateFinder
from biotopics.literature.tagger.evidence import Context, of_spelling
from biotopics.literature.tagger.matching import Matcher, Text
from biotopics.literature.usage import Usage, usage_key

FOLDS = 5
MAX_NAME_LENGTH = 50
MIN_FEATURE_COUNT = 10
MIN_WEIGHT = 0.05
INVERSE_PENALTY = 0.1
MACHINE_TAG_WEIGHT = 0.3


def genes(abstract: Abstract) -> list[Mention]:
    return [mention for mention in abstract.mentions if mention.type == GENE]


def train(
    curated: Sequence[Abstract], machine_tagged: Sequence[Abstract], lexicon: Lexicon
) -> tuple[dict[str, Usage], dict[str, float]]:
    """Return the usage of names and the weights of features.

    Curated corpora are all about genes. Machine-tagged abstracts, though noisier, show what the
    same abbreviations mean in the rest of PubMed. They count for less, and name no symbols.
    """
    abstracts = [*curated, *machine_tagged]
    curated_ids = {abstract.id for abstract in curated}
    matcher = Matcher([*lexicon.names, *_gene_keys(curated)])
    uses = [_uses(abstract, matcher, lexicon, abstract.id in curated_ids) for abstract in abstracts]

    rows, labels, sample_weights = [], [], []
    for fold in range(FOLDS):
        # Usage comes from the other folds, or every gene's name would look familiar.
        usage = _count_usage([use for n, use in enumerate(uses) if n % FOLDS != fold], lexicon)
        finder = CandidateFinder(replace(lexicon, usage=usage))
        for abstract in abstracts[fold::FOLDS]:
            for features, is_gene in _examples(abstract, finder, lexicon):
                rows.append(features)
                labels.append(is_gene)
                sample_weights.append(1 if abstract.id in curated_ids else MACHINE_TAG_WEIGHT)
    return _count_usage(uses, lexicon), _fit(rows, labels, sample_weights)


def _gene_keys(abstracts: Sequence[Abstract]) -> set[str]:
    """The names worth learning. One with a definition inside it is found through the definition."""
    names = {mention.text for abstract in abstracts for mention in genes(abstract)}
    return {name_key(name) for name in names if len(name) <= MAX_NAME_LENGTH and " (" not in name}


def _uses(
    abstract: Abstract, matcher: Matcher, lexicon: Lexicon, is_curated: bool
) -> dict[str, tuple[str, ...] | None]:
    """Each name in an abstract: its symbols (perhaps none) if it is a gene there, else None."""
    text = Text(abstract.text)
    tagged = {mention[:2]: mention for mention in genes(abstract)}
    uses: dict[str, tuple[str, ...] | None] = {}
    for match in matcher.find(text):
        name = usage_key(match.key, match.text)
        uses.setdefault(name, None)
        if mention := tagged.get(text.place(match)):
            known = {lexicon.symbol_of_id.get(id_) for id_ in mention.ids if is_curated}
            uses[name] = tuple(sorted(filter(None, known)))
    return uses


def _count_usage(
    uses: list[dict[str, tuple[str, ...] | None]], lexicon: Lexicon
) -> dict[str, Usage]:
    meanings = defaultdict(list)
    for abstract in uses:
        for name, symbols in abstract.items():
            meanings[name].append(symbols)
    usage = {}
    for name, seen in meanings.items():
        tagged = [symbols for symbols in seen if symbols is not None]
        if tagged or name.lower() in lexicon.names:
            usage[name] = Usage(len(seen), len(tagged), _meaning(name, list(filter(None, tagged))))
    return usage


def _meaning(name: str, meanings: list[tuple[str, ...]]) -> tuple[str, ...]:
    """The majority's symbols. ERK1/2 names two genes; a family such as JAK names none."""
    for symbols, count in Counter(meanings).items():
        if count > len(meanings) / 2 and (len(symbols) == 1 or not name.isalpha()):
            return symbols
    return ()


def _examples(
    abstract: Abstract, finder: CandidateFinder, lexicon: Lexicon
) -> Iterator[tuple[list[str], bool]]:
    text = Text(abstract.text)
    tagged = {mention[:2] for mention in genes(abstract)}
    candidates = finder.find(text)
    context = Context(text, candidates, lexicon)
    for candidate in candidates:
        shared = of_spelling(candidate) + context.of_name(candidate)
        for match in candidate.matches:
            yield shared + context.of_occurrence(match), text.place(match) in tagged


def _fit(rows: list[list[str]], labels: list[bool], weights: list[float]) -> dict[str, float]:
    vectoriser = CountVectorizer(analyzer=list, min_df=MIN_FEATURE_COUNT)
    model = LogisticRegression(C=INVERSE_PENALTY, fit_intercept=False, max_iter=1000)
    model.fit(vectoriser.fit_transform(rows), labels, sample_weight=weights)
    fitted = zip(vectoriser.get_feature_names_out(), model.coef_[0].round(2).tolist(), strict=True)
    return {feature: weight for feature, weight in fitted if abs(weight) >= MIN_WEIGHT}
