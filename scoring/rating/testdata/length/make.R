# Simulates verdicts that favour the longer response and the first position, and fits them with brglm2.
# Run it in this folder: Rscript make.R
library(brglm2)
set.seed(7)

models <- c("anchor", sprintf("model-%d", 1:7))
n <- 400
strength <- c(0, rnorm(7, sd = 0.8))
wordiness <- rnorm(8, sd = 0.5)
sides <- t(replicate(n, sample(8, 2, prob = c(4, 3, 3, 2, 2, 1, 1, 0.2))))
log_ratio <- round(wordiness[sides[, 1]] - wordiness[sides[, 2]] + rnorm(n, sd = 0.6), 3)
chance <- plogis(strength[sides[, 1]] - strength[sides[, 2]] + 0.9 * log_ratio + 0.25)
u <- runif(n)
score <- ifelse(abs(u - chance) < 0.15 * pmin(chance, 1 - chance), 0.5, as.numeric(u < chance))
write.csv(data.frame(model_a = models[sides[, 1]], model_b = models[sides[, 2]], winner = c("b", "tie", "a")[2 * score + 1], log_ratio),
          "verdicts.csv", row.names = FALSE, quote = FALSE)

x <- sapply(2:8, function(m) (sides[, 1] == m) - (sides[, 2] == m))
colnames(x) <- models[-1]
fit <- function(case, x) {
  # A tie is half a win, which glm warns of.
  model <- suppressWarnings(glm(score ~ 0 + x, family = binomial, method = "brglmFit", type = "AS_mean", epsilon = 1e-12, maxit = 500))
  stopifnot(model$converged)
  elo <- 400 / log(10)
  data.frame(case, term = colnames(x), elo = round(elo * coef(model), 5), standard_error = round(elo * sqrt(diag(vcov(model))), 5))
}
write.csv(rbind(fit("length", cbind(x, length = log_ratio)), fit("both", cbind(x, length = log_ratio, position = 1))),
          "expected.csv", row.names = FALSE, quote = FALSE)
