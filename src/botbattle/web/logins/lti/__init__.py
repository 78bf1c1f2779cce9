"""LTI 1.3. Only `library` needs the extra."""
