"""Functions that are compiled with a rule's own parameters, as a dataclass's `__init__` is.

Passing a call on through one costs a fraction of what it does through `*args`.
"""

import inspect
from collections.abc import Callable
from typing import Any


def compiled_for(body: Callable[..., Any], template: str) -> Any:
    """Compile a template with a rule body's parameters, and return its function `_made_`.

    In it, `{table}` and `{parameters}` are the body's own, and `_body_` is the body. Its other
    names need underscores too, or a parameter could hide them.
    """
    signature = inspect.signature(body).parameters
    if not signature or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in signature.values()):
        raise TypeError(f"{body.__name__} must take a table and then plain parameters, with no *.")
    table, *names = signature
    source = template.format(table=table, parameters="".join(f"{name}, " for name in names))
    scope = {"_body_": body}
    exec(compile(source, f"<rule {body.__name__}>", "exec"), scope)
    return scope["_made_"]
