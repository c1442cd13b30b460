# What Aso and Eguchi report in "Predicting protein-protein relationships from literature using
# latent topics". These numbers are only ever shown beside ours.

# Trained on TREC Genomics 2002 and tested on 2003, with 15,494 true pairs.
trec:
  # Tables 2, 3 and 4, by measure, similarity, model and number of topics.
  accuracy:
    sim1:
      gibbs: { 10: 0.6318, 50: 0.5359, 100: 0.5669, 300: 0.5504 }
      cvb: { 10: 0.6310, 50: 0.6434, 100: 0.6383, 300: 0.6317 }
      plsa: { 10: 0.6075, 50: 0.5829, 100: 0.5648, 300: 0.5293 }
    sim2:
      cvb: { 10: 0.6351, 50: 0.6467, 100: 0.6398, 300: 0.6305 }
    starred: [10, 50, 100, 300]
  average_precision:
    sim1:
      gibbs: { 10: 0.6745, 50: 0.6574, 100: 0.6443, 300: 0.6262 }
      cvb: { 10: 0.6651, 50: 0.6895, 100: 0.6905, 300: 0.6890 }
      plsa: { 10: 0.6347, 50: 0.5977, 100: 0.5606, 300: 0.5308 }
    sim2:
      cvb: { 10: 0.6719, 50: 0.6947, 100: 0.6940, 300: 0.6892 }
    starred: [10, 50, 100]
  # Section 5.2.2: significant at 0.05 on both measures, each model at its best number of topics.
  significant: [[cvb, gibbs], [cvb, plsa]]
