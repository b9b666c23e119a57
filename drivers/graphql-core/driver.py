"""graphql-core behind the protocol of docs/driver-protocol.md."""

import json
import sys
from enum import Enum
from typing import Any

from graphql import GraphQLSyntaxError, NameNode, Node, parse, print_ast, version

PARSERS_DEPTH = sys.getrecursionlimit()


def send(message: object) -> None:
    line = json.dumps(message, ensure_ascii=False) + "\n"
    sys.stdout.buffer.write(line.encode(errors="replace"))  # No half of a surrogate pair.
    sys.stdout.buffer.flush()


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


def canonical(item: object) -> object:
    if isinstance(item, (NameNode, Enum)):
        return item.value
    if isinstance(item, (list, tuple)):
        return [canonical(child) for child in item]
    if isinstance(item, Node):
        fields = {camel_case(key): canonical(getattr(item, key)) for key in item.keys if key != "loc"}
        return {**fields, "kind": type(item).__name__.removesuffix("Node")}
    return item


def answer(text: str, want: dict[str, bool]) -> dict[str, Any]:
    response: dict[str, Any] = {"status": "accepted"}
    stage = "parse"
    try:
        sys.setrecursionlimit(PARSERS_DEPTH)
        document = parse(text)
        if want["print"]:
            send(stage := "print")
            response["printed"] = print_ast(document)
    except GraphQLSyntaxError as error:
        index = next(iter(error.positions or [0]))
        start = len(text[:index].encode()) + max(0, index - len(text))
        return {"status": "rejected", "message": error.message, "position": {"start": start}}
    except Exception as error:
        if isinstance(error, RecursionError) and stage == "parse":  # A limit, and no crash.
            return {"status": "rejected", "message": "maximum recursion depth exceeded"}
        return {"status": "panicked", "stage": stage, "message": repr(error)}
    if want["tree"]:
        send("read")
        sys.setrecursionlimit(10 * PARSERS_DEPTH)  # Our own recursion must not be the limit.
        response["tree"] = canonical(document)
    return response


send({"protocol": 1, "name": "graphql-core", "version": version, "goals": ["document"]})
for line in sys.stdin.buffer:
    request = json.loads(line)
    send({"id": request["id"], **answer(request["input"], request["want"])})
