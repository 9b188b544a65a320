"""What every page needs: the site, its guards, and templates."""
