"""What every section of the settings shares."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator

from sdmqc.errors import did_you_mean


def _anchored(path: Path, info: ValidationInfo) -> Path:
    # Path.expanduser raises on a name such as ~$queue.xlsx.
    return (Path(info.context or "") / os.path.expanduser(path)).resolve()  # noqa: PTH111


def listed(value: Any) -> Any:
    """Let one value stand for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


# Absolute, so that stored settings mean the same from any working folder.
FilePath = Annotated[Path, AfterValidator(_anchored)]
FilePaths = Annotated[list[FilePath], BeforeValidator(listed)]
Words = Annotated[list[str], BeforeValidator(listed)]


class Section(BaseModel):
    """A group of settings. The docstring under each field is its entry in the manual."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, use_attribute_docstrings=True, coerce_numbers_to_str=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                hint = did_you_mean(str(key), cls.model_fields) or f" The keys are {', '.join(cls.model_fields)}."
                raise ValueError(f"there is no key {key!r}.{hint}")
        return given
