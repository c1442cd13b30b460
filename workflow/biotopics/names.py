"""What each method is called wherever a reader sees it."""

METHOD_NAMES = {
    "gibbs": "Gibbs LDA",
    "gibbs_averaged": "Gibbs LDA, averaged",
    "gibbs_pooled": "Gibbs LDA, eq. 11",
    "cvb": "CVB LDA",
    "lda": "LDA",
    "plsa": "pLSA",
    "ctm": "CTM",
    "lda_theta": "LDA, θ",
    "ctm_lambda": "CTM, λ",
    "pca": "PCA",
    "original": "Original features",
    "combined": "Combined",
    "adamic_adar": "Adamic–Adar",
    "l3": "L3",
    "profile_cosine": "Word-profile cosine",
}


def method_name(method: str) -> str:
    """The display name of a method's key; any other key is shown with spaces for underscores."""
    return METHOD_NAMES.get(method, method.replace("_", " "))
