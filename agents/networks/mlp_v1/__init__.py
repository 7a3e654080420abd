"""The plain baseline: a multilayer perceptron over the observation's bytes. It knows nothing of suits or symmetry."""
