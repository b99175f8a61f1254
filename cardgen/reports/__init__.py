"""What the engine found, put into words, tables and pages. One package for each command."""
