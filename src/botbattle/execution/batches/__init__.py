"""Many matches under the same settings."""
