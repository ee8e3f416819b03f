"""Pretrained transformers on ONNX Runtime, built from the weights that their makers publish."""
