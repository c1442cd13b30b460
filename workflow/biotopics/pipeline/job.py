"""The frame around every script: its log, its threads, and errors that reach the terminal."""

import errno
import logging
import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from threadpoolctl import threadpool_limits

from biotopics.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

NO_SPACE = "No space left on device, or in your quota."  # HDF5 buries this in a dump of its state


@dataclass(frozen=True)
class Job:
    """What a rule gives its script. ``n_jobs`` is the number of threads to use."""

    input: Any
    output: Any
    params: Any
    wildcards: Any
    n_jobs: int
    notes: dict[str, str]

    def write_table(self, table: "pd.DataFrame", path: str | Path) -> None:
        """Write a TSV. Rows with a ``dataset`` get its note, such as "simulated", beside it."""
        from biotopics.tables import write_table  # pandas is slow to import; not all jobs need it

        if "dataset" in table:
            table = table.assign(data_note=[self.notes.get(name, "") for name in table["dataset"]])
            table.insert(0, "dataset", table.pop("dataset"))
        write_table(table, path)


@contextmanager
def start() -> Iterator[Job]:
    """Run the body of a script as a job, with its prints, log records and warnings in its log."""
    snakemake = sys.modules["__main__"].snakemake  # Snakemake defines it above the script
    job = Job(
        input=snakemake.input,
        output=snakemake.output,
        params=snakemake.params,
        wildcards=snakemake.wildcards,
        n_jobs=min(snakemake.threads, os.cpu_count() or 1),
        notes={entry["name"]: entry["note"] for entry in snakemake.config["datasets"]},
    )
    with _failures_on_terminal(snakemake.rule), _logging_to(Path(snakemake.log[0])):
        _keep_libraries_to_one_thread()
        yield job


@contextmanager
def _failures_on_terminal(rule: str) -> Iterator[None]:
    """Show what a user can mend as one message. A bug keeps its traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"\nError in {rule}: {error}\n")
    except OSError as error:
        cause = NO_SPACE if error.errno in (errno.ENOSPC, errno.EDQUOT) else error
        sys.exit(f"\nError in {rule}: {cause}\nMend that and run again; finished work is kept.\n")
    except MemoryError:
        sys.exit(f"\nError in {rule}: out of memory. Run again with fewer --cores at a time.\n")
    except KeyboardInterrupt:
        sys.exit(130)


@contextmanager
def _logging_to(path: Path) -> Iterator[None]:
    with (
        path.open("w", buffering=1, encoding="utf-8") as log,
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        logging.basicConfig(stream=log, format="%(asctime)s %(message)s", force=True)
        for name in ("biotopics", "__main__"):
            logging.getLogger(name).setLevel(logging.INFO)
        try:
            yield
        except Exception:
            traceback.print_exc()
            raise


def _keep_libraries_to_one_thread() -> None:
    """Leave a job's threads to ``n_jobs``.

    BLAS and OpenMP pools would multiply with them, and their sums vary with the thread count.
    The variables bind libraries that load later; ``threadpool_limits`` binds those now loaded.
    """
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    threadpool_limits(1)
