"""A folder for each way of learning."""
