"""One description of a picture, and its SVG, PDF and PNG renderers. Lengths are in mm, and y grows downwards."""
