"""The rule sets, as siblings behind `interface.Rules`, and what they share."""
