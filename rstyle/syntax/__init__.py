"""R's syntax: reading it, writing it, and spelling the caller's Python in it."""
