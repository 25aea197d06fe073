"""Writes trained networks as ONNX."""
