"""Estimators and their kernels: matrices in, matrices out."""
