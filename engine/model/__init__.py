"""The battle as a frozen value, and the orders, questions and events that change and describe it."""
