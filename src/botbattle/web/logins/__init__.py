"""Logging in through the school: OpenID Connect and LTI 1.3."""
