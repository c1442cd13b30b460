# The two studies. Every key and its default is in docs/config.md.
# For your own data, start a new config with `biotopics init`, or from one in examples/.

datasets: []
