"""Language models as players: any function from prompts to replies."""
