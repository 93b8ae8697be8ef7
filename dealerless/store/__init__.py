"""The data folder: identity, logs, match secrets, heroes, settings and backups."""
