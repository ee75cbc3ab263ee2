# Records every component that R's results may have: those of an example, and those that the help
# page lists, which include the optional ones. From the repository's root:
#   Rscript tools/record_components.R
suppressMessages(for (package in c("MASS", "boot", "e1071", "gbm", "glmnet", "leaps", "pls",
                                   "randomForest", "rpart", "tree")) {
  library(package, character.only = TRUE)
})

documented <- function(package, topic) {
  tagged <- function(parts, tag) Filter(function(part) identical(attr(part, "Rd_tag"), tag), parts)
  is_topic <- function(page) topic %in% unlist(tagged(page, "\\alias"))
  value <- tagged(Find(is_topic, tools::Rd_db(package)), "\\value")
  items <- lapply(tagged(unlist(value, recursive = FALSE), "\\item"), function(item) item[[1]])
  unlist(strsplit(vapply(items, function(item) paste(unlist(item), collapse = ""), ""), "[, ]+"))
}
of <- function(package, topic, ...) {
  found <- c(unlist(lapply(list(...), names)), documented(package, topic), "na.action")
  sort(unique(Filter(nzchar, found)), method = "radix")
}

x <- as.matrix(mtcars[-1])
y <- mtcars$mpg
linear <- lm(mpg ~ factor(cyl), mtcars, weights = wt, offset = qsec, x = TRUE, y = TRUE)
logistic <- glm(am ~ factor(cyl), binomial, mtcars, x = TRUE)
stepped <- step(lm(mpg ~ wt, mtcars), keep = function(fit, aic) aic, trace = 0)
subsets <- regsubsets(mpg ~ ., mtcars)
tuned <- tune(svm, mpg ~ wt, data = mtcars, ranges = list(cost = 1:2))
grown <- tree(Species ~ ., iris, model = TRUE, x = TRUE)
components <- list(
  AovFit = of("stats", "lm", aov(mpg ~ factor(cyl), mtcars, projections = TRUE), linear, stepped),
  Bootstrap = of("boot", "boot", boot(y, function(d, i) mean(d[i]), 2)),
  CvGlmnetFit = of("glmnet", "cv.glmnet", cv.glmnet(x, y, keep = TRUE, relax = TRUE)),
  ForestFit = of("randomForest", "randomForest", randomForest(mpg ~ ., mtcars, ntree = 2),
                 randomForest(Species ~ ., iris, ntree = 2)),
  GbmFit = of("gbm", "gbm.object",
              gbm(dist ~ speed, "gaussian", rbind(cars, cars), n.trees = 2, cv.folds = 2, n.cores = 1)),
  GlmFit = of("stats", "glm", logistic, stepped),
  GlmSummary = of("stats", "summary.glm", summary(logistic, correlation = TRUE)),
  GlmnetFit = of("glmnet", "glmnet", glmnet(x, y), glmnet(x, mtcars$am, "binomial"),
                 glmnet(iris[1:4], iris$Species, "multinomial")),
  HclustFit = of("stats", "hclust", hclust(dist(x))),
  KmeansFit = of("stats", "kmeans", kmeans(x, 2)),
  LdaFit = of("MASS", "lda", lda(Species ~ ., iris)),
  LinearFit = of("stats", "lm", linear, stepped),
  LinearSummary = of("stats", "summary.lm", summary(linear, correlation = TRUE)),
  MvrFit = of("pls", "mvr", pcr(mpg ~ ., data = mtcars, scale = TRUE, validation = "CV"),
              plsr(mpg ~ ., data = mtcars, x = TRUE, y = TRUE)),
  PrcompFit = of("stats", "prcomp", prcomp(~., mtcars)),
  PrcompSummary = of("stats", "prcomp", summary(prcomp(~., mtcars))),
  PrincompFit = of("stats", "princomp", princomp(~., mtcars)),
  QdaFit = of("MASS", "qda", qda(Species ~ ., iris)),
  RpartFit = of("rpart", "rpart.object", rpart(Species ~ ., iris, model = TRUE, x = TRUE)),
  SplineFit = of("stats", "smooth.spline", smooth.spline(cars$speed, cars$dist, keep.stuff = TRUE)),
  SubsetsFit = names(subsets),
  SubsetsSummary = of("leaps", "regsubsets", summary(subsets)),
  SvmFit = of("e1071", "svm", svm(mpg ~ ., mtcars, cross = 2), svm(Species ~ ., iris, cross = 2)),
  TreeFit = of("tree", "tree", grown, prune.tree(grown)),
  TreeSummary = of("tree", "tree", summary(grown), summary(tree(mpg ~ ., mtcars))),
  Tuning = of("e1071", "tune", tuned),
  TuningSummary = of("e1071", "tune", summary(tuned))
)
rows <- paste0('"', names(components), '": ', sapply(components, jsonlite::toJSON), collapse = ",\n")
cat("{\n", rows, "\n}\n", sep = "", file = "rstyle/porter/recorded/components.json")
