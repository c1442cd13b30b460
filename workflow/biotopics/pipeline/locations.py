"""Where the workflow's own files are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

# The wheel carries the top of the checkout inside the package (see pyproject.toml).
_BUNDLE = PACKAGE / "bundle"
ROOT = _BUNDLE if _BUNDLE.is_dir() else PACKAGE.parents[1]
WORKFLOW = ROOT / "workflow"

STUDIES_CONFIG = ROOT / "config.yaml"
DEMO_CONFIG = WORKFLOW / "configs" / "demo.yaml"
STARTER_CONFIG = WORKFLOW / "configs" / "starter.yaml"
LOCAL_CONFIG = Path("config.yaml")  # in the folder where the command runs
