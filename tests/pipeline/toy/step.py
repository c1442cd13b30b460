import os
import signal
import time
import warnings
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_info

from biotopics.errors import InputError
from biotopics.pipeline.job import start

with start() as job:
    warnings.warn("a remark for the log", stacklevel=1)
    fault = Path("fault").read_text() if job.output[0].endswith("second.tsv") else ""
    if fault:
        Path(job.output[0]).write_text("half a table")
    if fault == "bad input":
        raise InputError("counts.tsv, line 3: a negative count")
    if fault == "full disk":
        Path("/dev/full").write_text("more")
    if fault in ("SIGINT", "SIGKILL"):
        os.killpg(0, signal.Signals[fault])  # the whole run, as a terminal or a scheduler would
        time.sleep(60)
    blas = max(pool["num_threads"] for pool in threadpool_info())
    table = pd.DataFrame({"dataset": ["mine"], "n_jobs": job.n_jobs, "blas": blas})
    job.write_table(table, job.output[0])
