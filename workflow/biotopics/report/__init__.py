"""Tables and figures for readers: the HTML report, LaTeX, and the published copy."""
