"""ONNX and the JavaScript bundle."""
