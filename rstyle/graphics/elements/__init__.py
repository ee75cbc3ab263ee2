"""What is added to a panel: marks, labels, axes and legends."""
