"""The studies' own numbers, which tables show beside ours."""

from typing import Any

import yaml

from biotopics.pipeline.locations import WORKFLOW


def study_numbers(study: str, key: str | None) -> dict[str, Any]:
    """The entry `key` of workflow/studies/`study`.yaml. A user's own data has no key, and none."""
    entries = yaml.safe_load((WORKFLOW / "studies" / f"{study}.yaml").read_bytes())
    return entries.get(key, {})
