"""The windows. Qt, and no rules."""
