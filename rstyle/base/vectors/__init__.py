"""Making, ordering, searching, converting and naming vectors."""
