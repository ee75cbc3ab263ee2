"""Support vector machines: libsvm solves them, and the rest follows its papers."""
