"""Support vector machines with kernlab's arguments, slots and printout."""
