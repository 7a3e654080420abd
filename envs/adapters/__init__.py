"""The engine as environments whose caller plays every seat."""
