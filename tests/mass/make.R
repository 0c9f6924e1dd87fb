# Writes what R's MASS computes, for test_against_mass.py. Run from the repository's root:
#   Rscript tests/mass/make.R
# iris is Anderson's (1935), as published by Fisher (1936).
library(MASS)
penguins <- read.csv("glyphplot/data/penguins.csv")
tables <- list(
  iris = list(x = iris[1:4], y = iris$Species),
  penguins = with(list(kept = complete.cases(penguins[3:6])),
                  list(x = penguins[kept, 3:6], y = factor(penguins$species[kept])))
)
write.csv(iris, "tests/mass/iris.csv", row.names = FALSE)
all_priors <- list(shares = NULL, equal = rep(1 / 3, 3), unequal = c(0.6, 0.3, 0.1))

for (name in names(tables)) {
  x <- tables[[name]]$x
  y <- tables[[name]]$y
  found <- list()
  for (priors in names(all_priors)) {
    prior <- all_priors[[priors]]
    if (is.null(prior)) prior <- as.vector(table(y)) / length(y)
    for (model in c("lda", "qda")) {
      fit <- get(model)
      fitted <- predict(fit(x, y, prior = prior))
      found[[paste(model, priors, "fit", sep = "_")]] <- fitted$posterior
      found[[paste(model, priors, "loo", sep = "_")]] <- fit(x, y, prior = prior, CV = TRUE)$posterior
      if (model == "lda") found[[paste(model, priors, "scores", sep = "_")]] <- fitted$x
    }
  }
  flat <- round(do.call(data.frame, found), 10)
  write.csv(flat, gzfile(paste0("tests/mass/", name, "-results.csv.gz")), row.names = FALSE)
}

fit <- lda(iris[1:4], iris$Species)
write.csv(round(rbind(fit$means, t(fit$scaling)), 12), "tests/mass/iris-fit.csv")
