"""Says what to install when a command needs an extra."""

from importlib.util import find_spec

from jasocial.errors import JaSocialError

MODULES = {
    "local": ("torch", "transformers"),
    "platform": ("fastapi", "faststream", "motor", "pydantic_settings", "rattler", "uvicorn"),
    "train": ("onnx", "sklearn", "torch", "transformers"),
    "ui": ("plotly", "streamlit"),
}


def has_extra(extra: str) -> bool:
    return all(find_spec(module) for module in MODULES[extra])


def require_extra(extra: str) -> None:
    if not has_extra(extra):
        raise JaSocialError(
            f"this needs the `{extra}` extra: run `pip install '.[{extra}]'` in the JaSocial clone"
        )
