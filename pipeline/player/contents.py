"""The bytes of a site's JSON files, and the digest that tells whether a file has changed."""

import hashlib
import json

import msgspec


def json_file(data: object) -> bytes:
    return json.dumps(msgspec.to_builtins(data), separators=(",", ":")).encode()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
