"""The page model: devices, graphical parameters and panels."""
