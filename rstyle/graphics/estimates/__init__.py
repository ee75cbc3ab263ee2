"""The numbers behind plots, which need no drawing."""
