"""Holding recipes and settings to their types, and saying plainly what is wrong with them.

msgspec does the checking. Its messages name neither the value nor every limit, so on a refusal
this module finds the innermost value at fault and describes its type.
"""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from puzzlemill.wordlists.errors import InputError

Checked = TypeVar("Checked")
Key = tuple[str | int, ...]


class Schema(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a TOML file. Its `__post_init__` may raise `SchemaError` for one of its keys.

    A value whose type cannot be put into words, such as a pattern, says with `about` what it is.
    """


class SchemaError(InputError):
    """`problem` goes on from the key's name, as in `must be true or false, not 3.`"""

    def __init__(self, key: Key, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def under(self, *tables: str | int) -> "SchemaError":
        return SchemaError((*tables, *self.key), self.problem)

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.key)
        return f"`{''.join(steps).removeprefix('.')}` {self.problem}"


def between(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most)


def checked(data: object, kind: type[Checked], *, strict: bool = True) -> Checked:
    """The data as that type, or else a `SchemaError`. Unless `strict`, "3" may stand for 3."""
    try:
        return msgspec.convert(data, kind, strict=strict)
    except msgspec.ValidationError as refusal:
        for name, part, part_kind in _parts(data, _bare(kind)):
            try:
                checked(part, part_kind, strict=strict)
            except SchemaError as error:
                raise error.under(name) from None
        if isinstance(own := refusal.__cause__, SchemaError):
            # A copy: it and the refusal would cause each other, which a cluster cannot pickle.
            raise SchemaError(own.key, own.problem) from None
        wanted = _wanted(inspect.type_info(kind))
        if get_origin(kind) is Literal:  # msgspec sorts the choices, but their order has meaning
            wanted = _wanted(inspect.LiteralType(get_args(kind)))
        raise SchemaError((), f"must be {wanted}, not {data!r}.") from None


def unknown_key(name: str, known: Sequence[str]) -> SchemaError:
    near = get_close_matches(name.lower(), known, n=1)
    advice = f"Did you mean `{near[0]}`?" if near else f"Choose from {', '.join(known)}."
    return SchemaError((name,), f"is not a known key. {advice}")


def _bare(kind: Any) -> Any:
    """A type without its annotations, or the None that makes it optional."""
    if get_origin(kind) is Annotated:
        return _bare(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        choices = [choice for choice in get_args(kind) if choice is not NoneType]
        return _bare(choices[0]) if len(choices) == 1 else kind
    return kind


def _parts(data: object, kind: Any) -> Iterator[tuple[str | int, object, Any]]:
    """The key, value and type of each thing inside a table or a list."""
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(data, Mapping) and isinstance(kind, type) and issubclass(kind, Struct):
        yield from _fields(data, kind)
    elif isinstance(data, Mapping) and origin is dict:
        known = get_args(inner[0])  # the keys, if they are a Literal
        for name, value in data.items():
            if known and name not in known:
                raise unknown_key(name, known)
            yield name, value, inner[1]
    elif isinstance(data, list | tuple) and origin in (list, tuple):
        kinds = inner[:1] * len(data) if origin is list or ... in inner else inner
        yield from zip(range(len(data)), data, kinds, strict=False)


def _fields(data: Mapping[str, object], kind: type[Struct]) -> Iterator[tuple[str, object, Any]]:
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    for name, value in data.items():
        if name not in fields:
            raise unknown_key(name, list(fields))
        yield name, value, fields[name].type
    for name, field in fields.items():
        if field.required and name not in data:
            raise SchemaError((name,), "is missing.")


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.UnionType(types=choices):
            return " or ".join(_wanted(c) for c in choices if not isinstance(c, inspect.NoneType))
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=least, le=most):
            return "a whole number" + _limits(" from ", least, most)
        case inspect.FloatType(ge=least, le=most):
            return "a number" + _limits(" from ", least, most)
        case inspect.StrType():
            return "text in quotes"
        case inspect.LiteralType(values=values):
            return f"one of {', '.join(map(str, values))}"
        case inspect.TupleType(item_types=items):
            return f"a list of {len(items)}"
        case inspect.CollectionType(min_length=least, max_length=most):
            return "a list" + _limits(" of ", least, most)
    return "a table"


def _limits(lead: str, least: float | None, most: float | None) -> str:
    if least is None:
        return ""
    return f"{lead}{least:,}" + ("" if most in (None, least) else f" to {most:,}")
