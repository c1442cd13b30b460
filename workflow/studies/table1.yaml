# Table 1 of Aso and Eguchi, by a data set's `study` key and period.
genia:
  train: {name: GENIA, D: 2000, W: 1959, E: 229, W_freq: 107532, E_freq: 9733}
trec:
  train: {name: TREC 2002, D: 33000, W: 16879, E: 1897, W_freq: 3501405, E_freq: 48457}
  test: {name: TREC 2003, D: 31000, W: 183710, E: 58430, W_freq: 3863255, E_freq: 171056}
