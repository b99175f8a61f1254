"""The rulebook: its wording, its figures and its pages."""
