import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from sklearn.metrics import mean_poisson_deviance

from biotopics.expression.genes import gene_deviance, select_genes


def test_deviance_agrees_with_scikit_learn():
    counts = np.random.default_rng(0).gamma(0.5, 20, (30, 12)).round()
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    reference = [30 * mean_poisson_deviance(counts[:, g], expected[:, g]) for g in range(12)]
    deviance, _ = gene_deviance([counts[:7], sparse.csr_array(counts[7:])])
    np.testing.assert_allclose(deviance, reference)


def test_markers_beat_abundant_constant_genes_at_any_depth():
    rng = np.random.default_rng(0)
    shares = np.full((200, 50), 1.0)
    shares[:, :5] = 30
    shares[:100, 40:45] = shares[100:, 45:] = 6
    shares /= shares.sum(axis=1, keepdims=True)
    for depth in (500, 5e7):
        counts = rng.poisson(shares * depth * rng.uniform(0.3, 3, (200, 1)))
        assert select_genes(counts.astype(np.float32), 10).tolist() == list(range(40, 50))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(arrays(np.int64, (6, 8), elements=st.integers(0, 3)))
def test_sparse_equals_dense_and_silent_genes_are_never_chosen(counts):
    chosen = select_genes(counts, 5)
    assert chosen.tolist() == select_genes(sparse.csc_matrix(counts), 5).tolist()
    assert len(chosen) == min(5, np.count_nonzero(counts.sum(axis=0)))
    assert counts[:, chosen].any(axis=0).all()
