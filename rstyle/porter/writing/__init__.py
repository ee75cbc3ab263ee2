"""Python source as text: literals, comments and line breaks."""
