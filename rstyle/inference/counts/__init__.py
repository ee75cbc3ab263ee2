"""Tests on counts: tables and proportions."""
