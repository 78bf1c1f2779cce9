"""The site that `botbattle serve` runs: a Django project and its apps."""
