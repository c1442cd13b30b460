"""Probabilistic latent semantic analysis."""

from biotopics.models.em import EMModel


class PLSA(EMModel):
    """Probabilistic latent semantic analysis (pLSA), by EM.

    Each row's proportions are free parameters. Time and memory follow the non-zeros, however deep
    the counts, which may be fractional.

    Parameters
    ----------
    n_components : the number of topics, K.
    topic_word_prior : a pseudo-count for each feature in each topic. 0 gives maximum likelihood.
    max_iter : the most iterations to run.
    tol : stop once the log-likelihood a token gains less than this an iteration, over five.
    random_state, n_jobs : the same seed gives the same bytes at any number of threads.
    verbose : print a line every ten seconds of a long fit.

    Examples
    --------
    >>> model = PLSA(2, random_state=0).fit([[9, 8, 0, 0], [0, 0, 7, 9]])
    >>> model.transform([[5, 5, 0, 0]]).max().round(1)
    np.float64(1.0)

    References
    ----------
    The baseline of Aso and Eguchi, "Predicting protein-protein relationships from literature
    using latent topics", after Hofmann.
    """
