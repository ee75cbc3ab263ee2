"""Random forests on plain arrays, after Breiman, drawing what R draws.

Every search for a maximum breaks ties at random and draws at each new best, so one comparison that
rounds differently changes all later trees. Sums here run in a fixed order for that reason.
"""
