"""Train the gene tagger, score it, and show what it tags.

    python benchmarks/tagger.py score                     # the figures in docs/abstracts.md
    python benchmarks/tagger.py top pubmed21n1298.xml.gz  # speed, and the most tagged symbols
    python benchmarks/tagger.py develop                   # score a change without the test files
    python benchmarks/tagger.py train                     # rewrite usage.tsv and weights.tsv

The corpora come from a mirror folder (--data), or from downloads/ after `make papers`.
"""

import argparse
import random
import time
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from biotopics import read_abstracts
from biotopics.literature.lexicon import Lexicon, read_lexicon
from biotopics.literature.records import Abstract
from biotopics.literature.tagger import Tagger
from biotopics.literature.tagger.genes import GeneTagger, write_weights
from biotopics.literature.tagger.training import genes, train
from biotopics.literature.usage import write_usage

TEST = {"BioRED": "BioRED_Test.PubTator", "NLM-Gene": "NLMgene_Test.PubTator"}
DEVELOPMENT = {"BioRED": "BioRED_TrainDev.PubTator", "NLM-Gene": "NLMgene_Train.PubTator"}
CURATED = [
    *("tmVar3_Train.PubTator", "tmVar3_Test.PubTator"),
    *("GNormPlus_Train.PubTator", "GNormPlus_Test.PubTator"),
    *DEVELOPMENT.values(),
]
MACHINE_TAGGED = ["ChemDisGene_dev.txt.gz", "ChemDisGene_test.txt.gz", "ChemDisGene_curated.txt.gz"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("command", choices=["score", "top", "develop", "train"])
    parser.add_argument("abstracts", nargs="*", help="the files for `top`")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    arguments = parser.parse_args()

    corpora = arguments.data / "pubtator"
    lexicon = read_lexicon(arguments.data / "lexicon" / "hgnc_complete_set.txt.gz")
    if arguments.command == "score":
        tests = {name: read(corpora, [file], set()) for name, file in TEST.items()}
        print_scores(GeneTagger(lexicon), tests, lexicon)
    elif arguments.command == "top":
        print_top_symbols(GeneTagger(lexicon), list(read_abstracts(arguments.abstracts)))
    elif arguments.command == "develop":
        develop(corpora, lexicon)
    else:
        trained, weights = train_without(test_ids(corpora), corpora, lexicon)
        write_usage(trained.usage)
        write_weights(weights)


def read(folder: Path, files: Sequence[str], without: set[str]) -> list[Abstract]:
    abstracts = read_abstracts([folder / file for file in files])
    return [abstract for abstract in abstracts if abstract.id not in without]


def test_ids(corpora: Path) -> set[str]:
    """The test files' PMIDs. Some stand in the other corpora too, and must go from there."""
    return {abstract.id for abstract in read(corpora, list(TEST.values()), set())}


def train_without(
    held_out: set[str], corpora: Path, lexicon: Lexicon
) -> tuple[Lexicon, dict[str, float]]:
    curated = read(corpora, CURATED, held_out)
    machine_tagged = read(corpora, MACHINE_TAGGED, held_out | {a.id for a in curated})
    print(f"Training on {len(curated):,} curated and {len(machine_tagged):,} other abstracts.")
    usage, weights = train(curated, machine_tagged, lexicon)
    return replace(lexicon, usage=usage), weights


def develop(corpora: Path, lexicon: Lexicon) -> None:
    """Hold out three tenths of the two training files, and score a tagger trained on the rest."""
    held_out = test_ids(corpora)
    samples = {
        name: [a for a in read(corpora, [file], held_out) if zlib.crc32(a.id.encode()) % 10 < 3]
        for name, file in DEVELOPMENT.items()
    }
    held_out |= {abstract.id for sample in samples.values() for abstract in sample}
    trained, weights = train_without(held_out, corpora, lexicon)
    print_scores(GeneTagger(trained, weights), samples, trained)


def print_scores(tagger: Tagger, corpora: Mapping[str, list[Abstract]], lexicon: Lexicon) -> None:
    rows = {name: score(tagger, abstracts, lexicon) for name, abstracts in corpora.items()}
    print(pd.DataFrame(rows).T.round(3).to_string())


def score(tagger: Tagger, abstracts: list[Abstract], lexicon: Lexicon) -> dict[str, float]:
    """Exact-span precision and recall, and how often a found human gene gets its right symbol."""
    gold = {(a.id, *mention[:2]): mention for a in abstracts for mention in genes(a)}
    found = {(a.id, *mention[:2]): mention for a in abstracts for mention in tagger(a.text)}
    right = gold.keys() & found.keys()
    has_right_symbol = []
    for place in right:
        symbols = {lexicon.symbol_of_id.get(id_) for id_ in gold[place].ids} - {None}
        if symbols:
            has_right_symbol.append(bool(symbols.intersection(found[place].ids)))
    start = time.process_time()  # a second pass, since the first also fills the tagger's tables
    for abstract in abstracts:
        tagger(abstract.text)
    return {
        "abstracts": len(abstracts),
        "mentions": len(gold),
        "precision": len(right) / len(found),
        "recall": len(right) / len(gold),
        "right symbol": sum(has_right_symbol) / len(has_right_symbol),
        "abstracts a CPU second": round(len(abstracts) / (time.process_time() - start)),
    }


def print_top_symbols(tagger: Tagger, abstracts: list[Abstract]) -> None:
    """The 30 most tagged symbols, each with five mentions in context, drawn at random."""
    start = time.process_time()
    tagged = [(abstract.text, tagger(abstract.text)) for abstract in abstracts]
    print(f"{len(abstracts) / (time.process_time() - start):,.0f} abstracts a CPU second")
    contexts = defaultdict(list)
    for text, mentions in tagged:
        for first, end, name, _, symbols in mentions:
            for symbol in symbols:
                contexts[symbol].append(f"{text[:first][-35:]}[{name}]{text[end : end + 35]}")
    for symbol in sorted(contexts, key=lambda symbol: -len(contexts[symbol]))[:30]:
        print(f"{symbol}: {len(contexts[symbol])} mentions")
        for context in random.Random(0).sample(contexts[symbol], min(5, len(contexts[symbol]))):
            print(f"    {context}")


if __name__ == "__main__":
    main()
