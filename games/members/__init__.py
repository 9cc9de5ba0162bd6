"""What people do with their accounts: preferences, blocking, guests, download and deletion."""
