"""Views from a site whose own engine has the last word. Each module has a twin in `export/web/bot/`."""
