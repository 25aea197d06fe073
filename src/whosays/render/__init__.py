"""Results as HTML, SVG and CSV. Everything here is made from their JSON."""
