"""Where `checks/` and `warehouse/` are: inside an installed wheel, or beside the package in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

CHECKS = _ROOT / "checks"
WAREHOUSE = _ROOT / "warehouse"
