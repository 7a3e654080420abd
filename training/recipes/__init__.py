"""Recipes, grids of rules and plans of sweeps."""
