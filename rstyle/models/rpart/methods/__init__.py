"""The kinds of response that a tree can model. All that differs between them is in this folder."""
