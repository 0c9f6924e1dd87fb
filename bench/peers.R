# Usage: Rscript peers.R KIND TABLE.csv OUT.png LABELLED SIZE_IN_POINTS
# Prints the median seconds from table to PNG on the faster device, or null if a package is absent.
arguments <- commandArgs(trailingOnly = TRUE)
kind <- arguments[1]
x <- read.csv(arguments[2])
out <- arguments[3]
labels <- if (arguments[4] == "True") as.character(seq_len(nrow(x)) - 1) else NULL
inches <- as.numeric(arguments[5]) / 72

if (kind == "faces" && !suppressWarnings(requireNamespace("aplpack", quietly = TRUE))) {
  cat("null\n")
  quit()
}

draw <- switch(kind,
  faces = function(x) aplpack::faces(x, labels = labels[seq_len(nrow(x))], print.info = FALSE),
  stars = function(x) stars(x, labels = labels[seq_len(nrow(x))], cex = 0.2, flip.labels = FALSE),
  segments = function(x) stars(x, labels = NULL, draw.segments = TRUE),
  spider = function(x) stars(x, labels = NULL, locations = c(0, 0), radius = FALSE),
  thermometers = function(x) {
    symbols(x$v3, x$v4, thermometers = cbind(0.12 + 0.28 * x$v2, 0.35 + 0.65 * x$v1, x$v0), inches = inches)
  }
)

devices <- list(function() png(out, 1600, 1600, res = 200, type = "cairo"))
if (requireNamespace("ragg", quietly = TRUE)) {
  devices <- c(devices, function() ragg::agg_png(out, 1600, 1600, res = 200))
}

once <- function(device, x) system.time({ device(); suppressWarnings(draw(x)); dev.off() })[["elapsed"]]

median_time <- function(device) {
  once(device, head(x, 9))
  times <- c()
  while (length(times) < 5 && sum(times) < 4) times <- c(times, once(device, x))
  median(times)
}

cat(min(sapply(devices, median_time)), "\n")
