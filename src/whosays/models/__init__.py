"""Tokenizing, and running the ONNX models."""
