"""A network that a user wrote, named as `file.py:Class`. Training imports it, and playing never does.

Its policy file holds its forward pass as an ONNX graph beside the weights.
"""
