import inspect
import re
import sys

import kg


def test_every_type_of_ours_that_a_public_call_returns_is_public():
    calls = [getattr(kg, name) for name in kg.__all__]
    calls += [call for name, call in vars(kg.Graph).items() if not name.startswith("_")]
    returned = {
        word
        for call in filter(inspect.isfunction, calls)
        for word in re.findall(r"\w+", str(call.__annotations__["return"]))
    }
    ours = {
        name
        for module in [module for name, module in sys.modules.items() if name.startswith("kg.")]
        for name, member in vars(module).items()
        if inspect.isclass(member) and member.__module__ == module.__name__
    }
    assert {"Graph", "Rows", "Exported"} <= returned & ours <= set(kg.__all__)
