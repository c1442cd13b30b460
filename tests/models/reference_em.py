"""Slow, obvious twins of the pLSA and CTM kernels: dense, in float64, with φ written out."""

import numpy as np
from scipy import optimize, special, stats


def shares(theta, beta):
    """φ[d, w, k] ∝ θ[d, k]·β[k, w]."""
    phi = theta[:, None, :] * beta.T[None, :, :]
    return phi / phi.sum(axis=2, keepdims=True)


def expected_counts(counts, theta, beta):
    """Rows × topics, and topics × features."""
    expected = counts[:, :, None] * shares(theta, beta)
    return expected.sum(axis=1), expected.sum(axis=0).T


def log_likelihood(counts, theta, beta):
    return (counts * np.log(theta @ beta)).sum()


def row_bound(row, mean, variance, beta, mu, sigma):
    """The poster's four terms for one row, at its φ and ζ."""
    phi = shares(np.exp(mean)[None], beta)[0]
    zeta = np.exp(mean + variance / 2).sum()
    eta_term = stats.multivariate_normal(mu, sigma).logpdf(mean)
    eta_term -= variance @ np.linalg.inv(sigma).diagonal() / 2
    z_term = row @ phi @ mean - row.sum() * np.log(zeta)
    word_term = row @ (phi * np.log(beta.T)).sum(axis=1)
    entropy = stats.norm(0, np.sqrt(variance)).entropy().sum() + row @ special.entr(phi).sum(axis=1)
    return eta_term + z_term + word_term + entropy


def row_gradients(row, mean, variance, beta, mu, sigma):
    """The poster's dL/dλ and dL/dν²."""
    precision = np.linalg.inv(sigma)
    predicted = row.sum() * special.softmax(mean + variance / 2)
    expected = row @ shares(np.exp(mean)[None], beta)[0]
    by_mean = -precision @ (mean - mu) + expected - predicted
    by_variance = -precision.diagonal() / 2 - predicted / 2 + 1 / (2 * variance)
    return by_mean, by_variance


def best_row(row, beta, mu, sigma):
    """λ and ν² by a general-purpose optimiser, as the poster finds them."""
    n_topics = len(mu)

    def loss(point):
        mean, variance = point[:n_topics], np.exp(point[n_topics:])
        by_mean, by_variance = row_gradients(row, mean, variance, beta, mu, sigma)
        gradient = np.concatenate([by_mean, by_variance * variance])
        return -row_bound(row, mean, variance, beta, mu, sigma), -gradient

    best = optimize.minimize(loss, np.zeros(2 * n_topics), jac=True, method="BFGS").x
    return best[:n_topics], np.exp(best[n_topics:])
