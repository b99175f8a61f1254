"""Scripts that make the committed pictures and PDFs, and that CI runs."""
