"""The package behind *Weights of Evidence: from one neuron to Bayes' rule*."""

__version__ = "2.0.1"
