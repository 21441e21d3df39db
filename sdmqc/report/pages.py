"""What every page shares: its templates, style and ways of writing numbers."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

HERE = Path(__file__).parent


def environment(*template_folders: Path) -> Environment:
    """Autoescaping templates, from these folders and the report's own, where `page.html` is the frame to extend."""
    jinja = Environment(
        loader=FileSystemLoader([*template_folders, HERE / "templates"]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else value,
    )
    jinja.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": str}
    jinja.globals["asset"] = lambda name: Markup((HERE / "assets" / name).read_text(encoding="utf-8"))
    jinja.filters.update(number=number, share=share, words=lambda name: name.replace("_", " "))
    jinja.tests["web_address"] = lambda link: bool(link) and link.startswith(("https://", "http://"))
    return jinja


def number(value: float | None) -> str:
    return "" if value is None else f"{value:,.0f}"


def share(part: float, whole: float) -> str:
    """Never rounds a few to none, or nearly all to all.

    >>> share(1, 5000), share(1, 8), share(4999, 5000), share(0, 0)
    ('<0.1%', '12.5%', '>99.9%', '')
    """
    if not whole:
        return ""
    fraction = part / whole
    return "<0.1%" if 0 < fraction < 0.001 else ">99.9%" if 0.999 < fraction < 1 else f"{fraction:.1%}"
