# How far `snakemake verify` lets each table move on a machine unlike the publisher's.
#
#   keys         the columns that name a row; without them, rows are matched in order
#   within       column pattern -> an absolute difference, a relative one ("5%"), or "any";
#                the first pattern that matches decides, and a column with none must be equal
#   shared_rows  the share of rows that both versions must hold; all of them by default

claims: {keys: [claim, dataset], within: {evidence: any}}

# Counted, not fitted.
table1_datasets: {}
abstracts_read: {}
input_summary: {}

# Held-out likelihood, in nats a word. Rounding can send a Gibbs chain down another path.
fig2_loglik:
  keys: [dataset, model, iteration]
  within: {log_likelihood: 0.01, sd: 0.01}
fig3_histograms:
  keys: [dataset, model, restart]
  within: {log_likelihood: 0.06, converged: any}

# Protein links.
table2_accuracy: &link_scores
  keys: [dataset, k]
  within: {"gibbs*": 0.025, "cvb*": 0.005, "plsa*": 0.005, converged: any}
table3_average_precision: *link_scores
table4_similarity:
  keys: [dataset, k]
  within: {"paper_*": 0, "*_star": any, "*_sim*": 0.005, converged: any}
wilcoxon:
  keys: [dataset, measure, first, second]
  within: {"difference*": 0.025, "p_*": any, "*_k": any}
fig4_network:
  keys: [dataset, protein_a, protein_b]
  within: {score: 50%}
  shared_rows: 0.5
samples_averaged:
  keys: [model, samples]
  within: {log_likelihood: 0.02, "average_precision*": 0.03, converged: any}
links_summary: {keys: [dataset], within: {combined_weights: any}}
rankers: &rankers
  keys: [dataset, scorer, negatives]
  within:
    precision_at_10: 0.3
    precision_at_10_*: 0.3
    precision_at_*: 0.1
    "accuracy*": 0.025
    "average_precision*": 0.025
    "combined_lead*": 0.025
    converged: any
ablation: *rankers
curated:
  keys: [dataset, scorer]
  within: {pairs_checked: 10%, "*_share": 0.02, "excess*": 0.02}
hypotheses: &ranked_pairs
  keys: [asked, protein_a, protein_b]
  within: {rank: any, score: 0.2, shared_topics: any, "pmids_*": any}
  shared_rows: 0.8
partners: *ranked_pairs
corpus_topics:
  keys: [topic]
  within: {"*share": 0.01, npmi: 0.05, "top_*": any, converged: any}

# Classification. One sample of a small data set is a third of a percent.
accuracy: &accuracy
  keys: [dataset, method, k, classifier]
  within: {"accuracy*": 0.02, balanced_accuracy: 0.04, "lead_*": 0.02, converged: any}
accuracy_headline: *accuracy
accuracy_by_k: *accuracy
confusion:
  keys: [method, label, predicted]
  within: {samples: 15, share: 0.2}
  shared_rows: 0.8

# Expression topics. These fits draw nothing after their start, so rounding moves them little.
xy_topics:
  keys: [model, topic]
  within: {size: 0.01, "*_share": 0.01, "mean_in_*": 0.01, top_genes: any}
xy_correlations: {keys: [topic, other], within: {correlation: 0.02}}
xy_by_k: {keys: [k], within: {"*_correlation": 0.02}}
xy_genes: {keys: [model, topic, quantity, other], within: {value: 0.02}, shared_rows: 0.95}
k_choice:
  keys: [model, k]
  within: {heldout_log_likelihood: 0.01, gain: 0.01, merit: 0.01, stability: 0.05, converged: any}
topics:
  keys: [model, topic]
  within:
    mean_proportion: 0.01
    label_auc: 0.02
    stability: 0.05
    name_q_value: any
    "*_genes": any
    converged: any
topic_structure:
  keys: [model, topic, label, bar]
  within: {proportion: 0.1}
  shared_rows: 0.9
topic_genes:
  keys: [model, topic, gene]
  within: {relative_weight: 0.05}
  shared_rows: 0.9
topic_correlation: &correlations
  keys: [model, topic, other_topic]
  within: {"*correlation": 0.05, "null": 0.05, "excess*": 0.05, support: 0.1, supported: any}
topic_graph: {<<: *correlations, shared_rows: 0.8}
