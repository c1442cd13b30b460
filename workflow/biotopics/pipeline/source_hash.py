"""Fingerprint the library code that a script runs.

Snakemake reruns a job when its script changes, but not when a module that the script imports
does. With this hash among a rule's params, an edit reruns the jobs that import it and no others.
"""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import biotopics
from biotopics.pipeline.locations import PACKAGE


def source_hash(paths: Iterable[Path], package: Path = PACKAGE) -> str:
    """Hash the content of some files and of every library module that they import."""
    digests = sorted(_digest(path) for path in dependencies(paths, package))
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def dependencies(paths: Iterable[Path], package: Path = PACKAGE) -> set[Path]:
    """The files themselves, and the library files that they import, directly or not."""
    found: set[Path] = set()
    waiting = list(paths)
    while waiting:
        path = waiting.pop()
        if path in found:
            continue
        found.add(path)
        for name in imported_names(path, package):
            waiting.extend(_files_behind(name, package))
    return found


@cache
def imported_names(path: Path, package: Path = PACKAGE) -> frozenset[str]:
    """The dotted name of all that a file imports, inside functions too."""
    if path.suffix != ".py":
        return frozenset()
    names: set[str] = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = _absolute_module(node, path, package)
            names.update(f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "biotopics":
            names.add(f"biotopics.{node.attr}")
    return frozenset(map(_at_home, names))


def _absolute_module(node: ast.ImportFrom, path: Path, package: Path) -> str:
    if node.level == 0:
        return node.module or ""
    parent = path.parents[node.level - 1].relative_to(package.parent)
    return ".".join(filter(None, [*parent.parts, node.module]))


def _at_home(name: str) -> str:
    """Turn a lazy public name, such as ``biotopics.CTM``, into the module that defines it."""
    home = biotopics._HOMES.get(name.removeprefix("biotopics."))
    return f"biotopics.{home}" if home and name.startswith("biotopics.") else name


@cache
def _files_behind(name: str, package: Path) -> list[Path]:
    """The files that Python runs to import a name: each package's __init__, then the module."""
    return [path for path in _candidates(name, package) if path.is_file()]


def _candidates(name: str, package: Path) -> Iterator[Path]:
    top, *parts = name.split(".")
    if top == "biotopics":
        for depth in range(len(parts) + 1):
            place = package.joinpath(*parts[:depth])
            yield place / "__init__.py"
            yield place.with_suffix(".py")


@cache
def _digest(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()
