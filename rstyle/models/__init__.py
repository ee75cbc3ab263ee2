"""The models. Each family has a folder, and `core` has what they all share."""
