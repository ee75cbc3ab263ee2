"""The models. Each folder has a fit, a result, a report and a plot."""
