"""The functions that start a panel and fill it."""
