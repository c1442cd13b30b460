# The numbers of Ankit Gupta's poster "Investigating Gene Expression Using Correlated Topic Models
# and Latent Dirichlet Allocation". A data set's `study` key picks one entry. The poster gives no
# K for its accuracies.

sex: # experiment 1: 40 males and 30 females, sex-linked genes
  topics:
    lda: one X topic and one Y topic
    ctm: several X topics and several Y topics
  correlations:
    X-Y: negative

organs: # experiment 2: 320 rat samples
  accuracy: {original: 0.98, pca: 0.89, lda: 0.875, ctm: 0.93}

neurons: # experiment 3: mouse cells
  accuracy: {original: 0.93, pca: 0.89, lda: 0.83, ctm: 0.69}
