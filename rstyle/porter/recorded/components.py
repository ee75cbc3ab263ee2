"""Which components R's own results have, some of which rstyle's may lack."""

import json
from functools import cache
from importlib import resources


def is_absent_in_r(result_class: type, name: str) -> bool:
    """Whether R's `$` surely gives NULL for this name, on its twin of one of our results."""
    names = _record().get(result_class.__name__)
    return names is not None and not any(each.startswith(name) for each in names)


@cache
def _record() -> dict[str, list[str]]:
    text = (resources.files(__package__) / "components.json").read_text(encoding="utf-8")
    return dict(json.loads(text))
