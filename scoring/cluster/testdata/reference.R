# Writes reference.json: Rscript reference.R > reference.json
set.seed(7)
vector <- function(x) paste0("[", paste(sprintf("%.15g", x), collapse = ","), "]")
rows <- function(m) paste0("[", paste(apply(m, 1, vector), collapse = ","), "]")

silhouette <- function(clusters, d) mean(sapply(seq_along(clusters), function(i) {
  means <- tapply(d[i, -i], clusters[-i], mean)
  own <- names(means) == clusters[i]
  if (any(own)) (min(means[!own]) - means[own]) / max(min(means[!own]), means[own]) else 0
}))

case <- function(name, x) {
  tree <- hclust(dist(x), method = "ward.D2")
  widths <- sapply(2:8, function(k) silhouette(cutree(tree, k), as.matrix(dist(x))))
  pc <- prcomp(x)
  fields <- c(
    name = dQuote(name, FALSE), rows = rows(x),
    merges = rows(ifelse(tree$merge < 0, -tree$merge, tree$merge + nrow(x)) - 1),
    heights = vector(tree$height), order = vector(tree$order - 1),
    silhouettes = vector(widths), clusters = vector(cutree(tree, which.max(widths) + 1)),
    explained = vector(pc$sdev[1:2]^2 / sum(pc$sdev^2)),
    loadings = rows(t(pc$rotation[, 1:2])), scores = rows(t(pc$x[, 1:2])))
  paste0("{", paste0('"', names(fields), '":', fields, collapse = ",\n "), "}")
}

centres <- matrix(rnorm(4 * 8), 4)
cat("[", paste(
  case("four families", round(centres[sample(4, 36, TRUE), ] + rnorm(36 * 8, sd = 0.4), 2)),
  case("more columns than rows", matrix(round(rnorm(10 * 30), 2), 10)),
  case("ties and identical rows", matrix(sample(0:2, 40 * 3, TRUE), 40)),
  sep = ",\n"), "]\n", sep = "")
