# Fits R topicmodels' CTM to counts.mtx in the working folder, for contenders.py.
counts <- Matrix::readMM("counts.mtx")
counts <- slam::simple_triplet_matrix(counts@i + 1, counts@j + 1, counts@x, nrow(counts), ncol(counts))
k <- as.integer(commandArgs(trailingOnly = TRUE)[1])
seconds <- system.time(model <- topicmodels::CTM(counts, k, control = list(seed = 1)))[["elapsed"]]
writeLines(format(seconds), "seconds.txt")
write.table(model@gamma, "doc_topic.txt", row.names = FALSE, col.names = FALSE)
write.table(exp(model@beta), "components.txt", row.names = FALSE, col.names = FALSE)
