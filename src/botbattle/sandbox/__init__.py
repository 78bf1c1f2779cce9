"""Starting one process under limits."""
