"""What every route needs: the server's state, its checks on requests, and templates."""
