# Fit and score one model with biomod2 on the splits that biomod2.py wrote. Prints CPU seconds for each fit, and AUC.
suppressMessages(library(biomod2))
arguments <- commandArgs(trailingOnly = TRUE)
setwd(arguments[1])
points <- read.csv("points.csv")
splits <- as.matrix(read.csv("splits.csv")) == 1
colnames(splits) <- paste0("_allData_RUN", seq_len(ncol(splits)))

invisible(capture.output(suppressMessages({
  formatted <- BIOMOD_FormatingData(
    resp.name = "tree", resp.var = points$present, resp.xy = points[2:3], expl.var = points[-(1:3)]
  )
  spent <- system.time(
    fitted <- BIOMOD_Modeling(
      formatted, models = arguments[2], CV.strategy = "user.defined", CV.user.table = splits,
      CV.do.full.models = FALSE, OPT.strategy = "bigboss", metric.eval = "AUCroc", seed.val = 1, do.progress = FALSE
    )
  )
})))
stopifnot(nrow(get_evaluations(fitted)) == ncol(splits))
cat((spent[["user.self"]] + spent[["sys.self"]]) / ncol(splits), mean(get_evaluations(fitted)$validation), "\n")
