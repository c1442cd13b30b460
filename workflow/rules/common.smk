# The checked config, and the few names that every stage's rules use.

import os
import shlex
import sys
from pathlib import Path

from snakemake.cli import get_argument_parser

# In a checkout, the rules and their jobs use the library beside them, whatever is installed.
LIBRARY = str(Path(str(workflow.current_basedir)).parent)
sys.path.insert(0, LIBRARY)
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [LIBRARY, os.getenv("PYTHONPATH")])))

from biotopics.errors import InputError
from biotopics.pipeline.config import asks_for_demo, datasets_of, demo_only, load_config, pick
from biotopics.pipeline.files import FileFinder
from biotopics.pipeline.locations import DEMO_CONFIG, PACKAGE, ROOT, WORKFLOW
from biotopics.pipeline.resources import memory, minutes
from biotopics.pipeline.source_hash import source_hash


def or_exit(function, *arguments):
    """Call a function, and stop on bad input with its message instead of a traceback."""
    try:
        return function(*arguments)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)


def targets():
    """The targets on the command line. Snakemake itself reads them only after the rules."""
    mentions_demo = any("demo" in argument for argument in sys.argv[1:])
    return get_argument_parser().parse_args().targets if mentions_demo else []


def show(section, *paths):
    """Make tables (.tsv), figures (.png) or other files part of the run, and of its report."""
    REPORTED.setdefault(section, []).extend(path.replace("<results>", RESULTS) for path in paths)


def files(names):
    """The paths for a config's list of files."""
    return or_exit(FINDER.find, names)


def one_file(name):
    """The path for a config's single file."""
    return or_exit(FINDER.find_one, name)


def code(script, *others):
    """A hash of a script, of other files under workflow/biotopics, and of all they import."""
    return source_hash([WORKFLOW / "scripts" / script, *(PACKAGE / path for path in others)])


# Snakemake pastes Python's path into shell commands as it is, which fails if it holds a space.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)

IS_MODULE = not workflow.modifier.is_main_snakefile()
CONFIG_FILES = [] if IS_MODULE else workflow.overwrite_configfiles
# The target `demo` stands for `--configfile demo.yaml`, which cluster jobs then inherit.
if not IS_MODULE and asks_for_demo(targets()):
    CONFIG_FILES.insert(0, DEMO_CONFIG)
config = or_exit(load_config, config, CONFIG_FILES, IS_MODULE)

RESULTS = config["results"]
ABSTRACTS = datasets_of(config, "abstracts")
COUNTS = datasets_of(config, "counts")
FINDER = FileFinder(config["mirrors"], RESULTS, must_exist=not IS_MODULE)
ENVIRONMENT = str(ROOT / "envs" / "biotopics.yaml")
REPORTED = {}  # the files of each section of the report, in reading order


pathvars:
    results=RESULTS,
    logs=f"{RESULTS}/logs",


wildcard_constraints:
    dataset="[^/]+",
