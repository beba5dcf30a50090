"""Planted faults and correct kernels, judged by oprig and by its peers: docs/faults.md."""
