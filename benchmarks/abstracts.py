"""Time the way from PubMed XML to the corpus, at the files' size and at ten times it.

    python benchmarks/abstracts.py pubmed20n0014.xml.gz pubmed21n1298.xml.gz

The larger input is copies of the files under new PMIDs, so its vocabulary does not grow.
"""

import argparse
import gzip
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from biotopics.literature.preparation import prepare_corpus
from biotopics.pipeline.schema import validate


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, help="gzipped PubMed XML")
    parser.add_argument("--copies", nargs="+", type=int, default=[1, 10])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    arguments = parser.parse_args()

    print("copies\tabstracts\tseconds\tcpu_seconds\tpeak_mb")
    with tempfile.TemporaryDirectory() as folder:
        copies = [
            [renumber(file, number, Path(folder)) for file in arguments.files]
            for number in range(1, max(arguments.copies) + 1)
        ]
        for size in arguments.copies:
            files = [file for copy in copies[:size] for file in copy]
            with ProcessPoolExecutor(1) as process:  # a new one, for its own peak memory
                figures = process.submit(measure, files, arguments.data / "lexicon").result()
            print(size, *figures, sep="\t", flush=True)


def renumber(file: Path, number: int, folder: Path) -> str:
    """Write a copy in which every PMID has two more digits."""
    copy = folder / f"{number}-{file.name}"
    with gzip.open(file) as source, gzip.open(copy, "wb", compresslevel=1) as target:
        while chunk := source.read(2**20) + source.readline():
            target.write(chunk.replace(b"</PMID>", b"%02d</PMID>" % number))
    return str(copy)


def measure(files: list[str], lexicons: Path) -> tuple[int, float, float, int]:
    (entry,) = validate({"datasets": [{"name": "timed", "abstracts": files}]})["datasets"]
    lexicon, stop_words = lexicons / "hgnc_complete_set.txt.gz", lexicons / "inquery.txt"
    start, cpu_start = time.perf_counter(), time.process_time()
    corpus, _ = prepare_corpus(files, str(lexicon), str(stop_words), entry)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return corpus.n_obs, round(seconds, 1), round(cpu_seconds, 1), peak_mb


if __name__ == "__main__":
    main()
