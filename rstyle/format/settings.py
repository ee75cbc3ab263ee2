"""The state behind `options()`."""

from dataclasses import dataclass


@dataclass(slots=True)
class Settings:
    """R's options, with R's defaults."""

    digits: int = 7
    width: int = 80
    scipen: int = 0
    max_print: int = 99999
    show_signif_stars: bool = True
    contrasts: tuple[str, str] = ("contr.treatment", "contr.poly")
    warn: int = 0


settings = Settings()


def report_digits(digits: int | None = None) -> int:
    """The digits of a model's report: those given, or else three fewer than the option."""
    return max(3, settings.digits - 3) if digits is None else int(digits)
