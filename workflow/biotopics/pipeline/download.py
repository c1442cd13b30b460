"""Fetch a file that no mirror folder holds."""

from pathlib import Path

import pooch

from biotopics.errors import InputError


def download(url: str, sha256: str | None, destination: Path) -> None:
    """Download a file. It appears only once it is whole and has the right checksum."""
    try:
        pooch.retrieve(url, sha256, fname=destination.name, path=destination.parent)
    except (OSError, ValueError) as error:  # a failed transfer, a wrong checksum
        raise InputError(
            f"Could not download {destination.name} from {url}\n"
            f"Cause: {error}\n"
            f"Run again to retry, or fetch it by hand and save it as {destination.resolve()}\n"
            "The target `demo` runs on simulated data and needs no download."
        ) from error
