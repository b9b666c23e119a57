"""Prints grammarinator's bytes a second of CPU time: yardstick.py FILE.g4 RULE DEPTH SECONDS.

Starting up and processing the grammar are not charged to it, and it writes no files.
"""

import importlib
import math
import random
import sys
import tempfile
import time
from pathlib import Path

from grammarinator.runtime import RuleSize, simple_space_serializer
from grammarinator.tool import ProcessorTool


def bytes_a_second(grammar: Path, rule: str, depth: int, seconds: float) -> float:
    name = f"{grammar.stem}Generator"
    with tempfile.TemporaryDirectory() as folder:
        ProcessorTool("py", folder).process([str(grammar)], actions=False)
        sys.path.insert(0, folder)
        generator = getattr(importlib.import_module(name), name)
    random.seed(0)
    start, size = time.process_time(), 0
    while time.process_time() - start < seconds:
        tree = getattr(generator(limit=RuleSize(depth=depth, tokens=math.inf)), rule)()
        size += len(simple_space_serializer(tree).encode(errors="surrogatepass"))
    return size / (time.process_time() - start)


if __name__ == "__main__":
    print(bytes_a_second(Path(sys.argv[1]), sys.argv[2], int(sys.argv[3]), float(sys.argv[4])))
