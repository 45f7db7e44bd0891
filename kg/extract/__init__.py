"""One text to one Extraction."""

import os

# ONNX Runtime reads this as it is imported; without it, it saves a device id and calls home.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
