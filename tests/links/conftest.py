import pytest
from links.corpora import counted, evaluated

from biotopics.literature.links.window import select_window
from biotopics.literature.simulation import simulate_literature


@pytest.fixture(scope="session")
def literature():
    return simulate_literature(n_abstracts=700, n_topics=6, complexes_a_topic=2)


@pytest.fixture(scope="session")
def planted(literature):
    return counted(literature)


@pytest.fixture(scope="session")
def window(planted):
    return select_window(planted, "train")


@pytest.fixture(scope="session")
def planted_tables(literature, planted):
    return evaluated(planted, literature.links)
