"""Cards in a CSV file or an Excel workbook: read, edited in place and exported."""
