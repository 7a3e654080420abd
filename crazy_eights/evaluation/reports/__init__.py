"""Results as pages, figures and spreadsheets."""
