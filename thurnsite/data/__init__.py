"""Looking after the stored data: upgrades, backups and checks."""
