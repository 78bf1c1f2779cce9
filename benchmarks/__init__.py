"""What the engine costs, measured beside a floor in the same run."""
