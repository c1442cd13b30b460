"""The ``biotopics`` command: start a config, and run the workflow from any folder."""

import argparse
import os
import sys
from importlib.metadata import version

from biotopics.pipeline.locations import LOCAL_CONFIG, ROOT, STARTER_CONFIG


def main() -> None:
    """Run the command that the arguments name."""
    parser = argparse.ArgumentParser(
        prog="biotopics", description="Topic models for biomedical abstracts and RNA-seq counts."
    )
    parser.add_argument("--version", action="version", version=version("biotopics"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("init", help="write a config.yaml to start from")
    commands.add_parser("run", help="run the workflow here; takes snakemake's arguments")

    if sys.argv[1:2] == ["run"]:  # before parsing, since all that follows is Snakemake's
        run(sys.argv[2:])
    else:
        parser.parse_args()
        init()


def init() -> None:
    """Write the starter config, but never over an existing one."""
    try:
        with LOCAL_CONFIG.open("xb") as config:
            config.write(STARTER_CONFIG.read_bytes())
    except FileExistsError:
        sys.exit(f"{LOCAL_CONFIG} already exists. Edit it, or move it away and run this again.")
    except OSError as error:
        sys.exit(f"Could not write the config: {error}")
    print(f"Wrote {LOCAL_CONFIG}. Name your files in it, then: biotopics run --cores all")


def run(arguments: list[str]) -> None:
    """Become Snakemake, so that signals and the exit status are its own."""
    snakemake = [sys.executable, "-Pm", "snakemake", "--snakefile", str(ROOT / "Snakefile")]
    os.execv(sys.executable, [*snakemake, *arguments])
