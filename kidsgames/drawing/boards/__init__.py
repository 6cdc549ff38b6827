"""Drawings of the boards, laid out from any valid board file. All the artwork is our own."""
