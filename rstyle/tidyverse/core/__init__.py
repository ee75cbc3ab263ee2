"""What the verbs share: groups, unevaluated arguments and the selection of columns."""
