"""From cards to paper: sizes, layouts, marks, the box, reprints, and files for print shops."""
