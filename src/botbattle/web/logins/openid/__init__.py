"""OpenID Connect. Only `client` needs the extra."""
