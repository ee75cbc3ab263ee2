"""What rpart, tree, randomForest and gbm share: their predictors, printouts and drawings."""
