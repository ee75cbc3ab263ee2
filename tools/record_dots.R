# Records which argument names R uses, for the functions that pass over any other name in silence.
# From the repository's root:
#   Rscript tools/record_dots.R
#
# A line gives some of rstyle's functions, a colon, and R's function followed by every other that
# its dots reach, according to its help page. `f/formula` is for a formula as the first argument,
# and `f/Class` for one of rstyle's results. A function is left out if its dots reach the user's
# own code, or if a stray name is usually a mistake, as in `subset(d, group = "a")`.
declared <- "
as.character: as.character.default as.character.Date as.character.POSIXt format.POSIXlt
as.data.frame: as.data.frame as.data.frame.list as.data.frame.matrix as.data.frame.table as.data.frame.vector
as.integer as.numeric: as.numeric as.double.difftime
as.matrix: as.matrix.data.frame
bartlett.test: bartlett.test.default bartlett.test.formula
cor.test: cor.test.default
cor.test/formula: cor.test.formula cor.test.default
cut: cut.default cut.Date cut.POSIXt cut.dendrogram
density: density.default
head tail: head.matrix tail.matrix
kruskal.test: kruskal.test.default kruskal.test.formula
mean: mean.default
median: median.default
merge: merge.data.frame
na.omit: na.omit.data.frame
quantile: quantile.default
summary: summary.default summary.data.frame summary.factor summary.Date summary.POSIXct
t.test: t.test.default
t.test/formula: t.test.formula t.test.default
unique: unique.default unique.matrix
var.test: var.test.default
var.test/formula: var.test.formula var.test.default
wilcox.test: wilcox.test.default
wilcox.test/formula: wilcox.test.formula wilcox.test.default

TukeyHSD: TukeyHSD.aov
Boxplot: Boxplot.default Boxplot.data.frame boxplot.default bxp box.styles plot.default axis title inline
add1 drop1: add1.lm add1.glm drop1.lm drop1.glm add1.default drop1.default
aov: aov lm lm.fit
cv.glmnet: cv.glmnet glmnet
cooks.distance: cooks.distance.lm cooks.distance.glm
gam: gam gam.control
glmnet: glmnet relax.glmnet
hatvalues/LinearFit hatvalues/GlmFit: hatvalues.lm
importance: importance.randomForest
lda: lda.default lda.matrix
lda/formula: lda.formula lda.default
lm: lm lm.fit
lm.ridge: lm.ridge lm.fit
loess: loess loess.control
model.matrix model.matrix/formula: model.matrix.default
multinom: multinom nnet.default
naiveBayes: naiveBayes.default
naiveBayes/formula: naiveBayes.formula
nnet: nnet.default
nnet/formula: nnet.formula nnet.default
pcr plsr: mvr mvrCv cvsegments oscorespls.fit cppls.fit
prcomp: prcomp.default
prcomp/formula: prcomp.formula prcomp.default
princomp: princomp.default
princomp/formula: princomp.formula princomp.default
prune: prune.rpart
qda: qda.default qda.matrix
qda/formula: qda.formula qda.default
randomForest: randomForest.default
randomForest/formula: randomForest.formula randomForest.default
regsubsets: regsubsets.default
regsubsets/formula: regsubsets.formula
rpart.control: rpart.control
rstandard: rstandard.lm rstandard.glm
rstudent: rstudent.lm rstudent.glm
step stepAIC: stepAIC add1.lm add1.glm drop1.lm drop1.glm addterm.lm dropterm.lm
svm: svm.default
svm/formula: svm.formula svm.default
vif: vif.default vif.lm

coef/LinearFit coef/GlmFit: coef.default
coef/GlmnetFit: coef.glmnet predict.glmnet glmnet
coef/CvGlmnetFit: coef.cv.glmnet predict.glmnet glmnet
coef/SubsetsFit: coef.regsubsets
confint/LinearFit confint/AovFit: confint.lm
confint/GlmFit: confint.glm profile.glm
predict/ArFit: predict.ar
predict/ArimaFit: predict.Arima
predict/CvGlmnetFit: predict.cv.glmnet predict.glmnet glmnet
predict/ForestFit: predict.randomForest
predict/GamFit: predict.Gam predict.glm
predict/MgcvFit: predict.gam
predict/GbmFit: predict.gbm
predict/GlmFit predict/NegativeBinomialFit: predict.glm
predict/GlmnetFit: predict.glmnet glmnet
predict/HoltWintersFit: predict.HoltWinters
predict/LdaFit: predict.lda
predict/LinearFit predict/AovFit: predict.lm
predict/LoessFit: predict.loess
predict/MultinomialFit: predict.multinom
predict/MvrFit: predict.mvr
predict/NaiveBayesFit: predict.naiveBayes
predict/NnetFit: predict.nnet
predict/OrdinalFit: predict.polr
predict/PrcompFit: predict.prcomp
predict/QdaFit: predict.qda
predict/RpartFit: predict.rpart
predict/SplineFit: predict.smooth.spline
predict/SvmFit: predict.svm
predict/TreeFit: predict.tree
resid/GlmFit residuals/GlmFit: residuals.glm
resid/LinearFit resid/AovFit residuals/LinearFit residuals/AovFit: residuals.lm
summary/AovFit: summary.aov
summary/ForestFit summary/LdaFit summary/QdaFit summary/GlmnetFit summary/KmeansFit: summary.default
summary/GamFit: summary.Gam
summary/GlmFit: summary.glm
summary/LinearFit: summary.lm
summary/PrcompFit: summary.prcomp
summary/RpartFit: summary.rpart
summary/SubsetsFit: summary.regsubsets
summary/SvmFit: summary.svm
summary/TreeFit: summary.tree

abline: abline inline
arrows: arrows inline
axis: axis inline
barplot: barplot.default barplot.formula plot.default axis title inline
biplot: biplot.prcomp biplot.default plot.default axis title inline
boxplot: boxplot.default boxplot.matrix bxp box.styles plot.default axis title inline
boxplot/formula: boxplot.formula boxplot.default bxp box.styles plot.default axis title inline
contour: contour.default plot.default axis title inline
curve: curve plot.default axis title inline
dotchart: dotchart title inline
hist: hist.default hist.Date plot.histogram plot.default axis title inline
image: image.default plot.default axis title inline
interaction.plot: interaction.plot matplot plot.default axis title inline
lines points: plot.xy lines.default lines.table inline
lines/formula points/formula: lines.formula plot.xy inline
matlines matplot matpoints: matplot plot.default axis title inline
mtext: mtext inline
pairs: pairs.default plot.default axis title inline
pairs/formula: pairs.formula pairs.default plot.default axis title inline
persp: persp.default title inline
pie: pie title inline
plot: plot.default plot.ts plot.factor plot.function curve barplot.default boxplot.default bxp box.styles pairs.default spineplot.default stripchart.default axis title inline
plot/formula: plot.formula plot.default barplot.default boxplot.default bxp box.styles spineplot.default axis title inline
plot/CvGlmnetFit: plot.cv.glmnet plot.default axis title inline
plot/Density: plot.density plot.default axis title inline
plot/ForestFit: plot.randomForest matplot plot.default axis title inline
plot/GamFit: plot.Gam plot.preplot.Gam plot.default axis title inline
plot/GlmnetFit: plot.glmnet matplot plot.default axis title inline
plot/HclustFit: plot.hclust title inline
plot/LinearFit plot/AovFit plot/GlmFit: plot.lm plot.default axis title inline
plot/RpartFit: plot.rpart plot.default axis title inline
plot/SubsetsFit: plot.regsubsets
plot/SvmFit: plot.svm filled.contour plot.default axis title inline
plot/Table: plot.table mosaicplot.default plot.default axis title inline
plot/TreeFit: plot.tree plot.default inline
par: par
polygon: polygon inline
qqline: qqline abline inline
qqnorm: qqnorm.default plot.default axis title inline
qqplot: qqplot plot.default axis title inline
rug: rug axis inline
segments: segments inline
text: text.default inline
text/formula: text.formula text.default inline
text/RpartFit: text.rpart text.default inline
text/TreeFit: text.tree text.default inline
title: title inline
validationplot: validationplot plot.mvrVal MSEP.mvr matplot plot.default axis title inline
varImpPlot: varImpPlot dotchart title inline
"

packages <- c("base", "stats", "utils", "graphics", "MASS", "car", "e1071", "gam", "gbm", "glmnet",
              "leaps", "nnet", "pls", "randomForest", "rpart", "tree", "mgcv")

# "inline" stands for the graphical parameters that a drawing function heeds: all but these.
only_in_par <- c("ask", "fig", "fin", "lheight", "mai", "mar", "mex", "mfcol", "mfg", "mfrow", "new",
                 "omd", "omi", "pin", "plt", "ps", "pty", "usr", "xlog", "ylbias", "ylog")

# "box.styles" stands for those that bxp takes through its dots.
box_styles <- c("boxfill", "medbg", "outbg", outer(c("box", "out", "staple"), "wex", paste0),
                outer(c("box", "med", "out", "staple", "whisk"), c("col", "lty", "lwd"), paste0),
                outer(c("med", "out"), c("cex", "pch"), paste0))

# Each parameter with its default, if that is one flag, number or string.
parameters <- function(name) {
  if (name == "par") return(sapply(c(graphics:::.Pars, "no.readonly"), function(each) ""))
  if (name == "box.styles") return(sapply(box_styles, function(each) ""))
  if (name == "inline") return(sapply(setdiff(graphics:::.Pars, only_in_par), function(each) ""))
  home <- Find(function(package) exists(name, asNamespace(package), inherits = FALSE), packages)
  if (is.null(home)) stop("no function is called ", name)
  vapply(as.list(formals(args(get(name, asNamespace(home))))), function(default) {
    if (is.atomic(default) && length(default) == 1) deparse(default, control = NULL) else ""
  }, "")
}

lines <- Filter(nzchar, strsplit(declared, "\n")[[1]])
sides <- lapply(strsplit(lines, ": "), strsplit, " ")
reached <- do.call(c, lapply(sides, function(each) sapply(each[[1]], function(key) list(each[[2]]))))
used <- sapply(sort(unique(unlist(reached)), method = "radix"), function(name) {
  as.list(parameters(name))
}, simplify = FALSE)
rows <- function(x) {
  cells <- vapply(x, function(each) jsonlite::toJSON(each, auto_unbox = is.list(each)), "")
  paste0('"', names(x), '": ', cells, collapse = ",\n")
}
cat('{"reached": {\n', rows(reached), '\n}, "parameters": {\n', rows(used), "\n}}\n",
    sep = "", file = "rstyle/porter/recorded/dots.json")
