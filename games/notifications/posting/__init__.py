"""Posting to other servers, as push and webhooks do: whereto, how, and what follows a failure."""
