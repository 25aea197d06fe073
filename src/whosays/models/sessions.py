"""Opens a graph with ONNX Runtime, on the processor or on the provider that the user names."""

import os
from pathlib import Path

import onnxruntime

from whosays.core.errors import ModelError

PROVIDER_VARIABLE = "WHOSAYS_PROVIDER"
_SUFFIX = "ExecutionProvider"
_CPU = f"CPU{_SUFFIX}"


def open_session(path: Path) -> onnxruntime.InferenceSession:
    # For a program that loaded ONNX Runtime before whosays could switch its telemetry off.
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # Inputs this small gain more from one thread each than from sharing several.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    provider = _provider()
    # Whatever a GPU has no kernel for runs on the processor.
    providers = list(dict.fromkeys([provider, _CPU]))
    session = onnxruntime.InferenceSession(str(path), options, providers=providers)
    if provider not in session.get_providers():
        raise ModelError(
            f"{provider} did not start: check its driver, or unset {PROVIDER_VARIABLE}"
        )
    return session


def _provider() -> str:
    """Azure's provider is never offered, since it calls a remote service."""
    typed = os.environ.get(PROVIDER_VARIABLE, "").strip() or _CPU
    present = {
        name.removesuffix(_SUFFIX).lower(): name
        for name in onnxruntime.get_available_providers()
        if name != f"Azure{_SUFFIX}"
    }
    if provider := present.get(typed.lower().removesuffix(_SUFFIX.lower())):
        return str(provider)
    raise ModelError(
        f"{PROVIDER_VARIABLE} is {typed!r}, and this ONNX Runtime has only {', '.join(present)}: "
        "unset it, or install a build with that provider (onnxruntime-gpu for cuda)"
    )
