"""Parsers and engines with faults planted in a copy of their source."""

import json
import shutil
import subprocess
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
GRAPHQL_JS = ROOT / "adapters/graphql-js"
SWITCH = "PLANTED_FAULTS"


@dataclass(frozen=True)
class Fault:
    """One edit. `find` is the first such text after `after`, or else the only one in the file."""

    name: str
    half: int
    file: str
    find: str
    replace: str
    after: str = ""

    def plant(self, package: Path, replacement: str) -> None:
        path = package / self.file
        source = path.read_text()
        start = source.find(self.after)
        at = source.find(self.find, start) if start >= 0 else -1
        if at < 0 or (not self.after and source.count(self.find) > 1):
            raise SystemExit(f"the fault {self.name} does not fit {path}")
        path.write_text(source[:at] + replacement + source[at + len(self.find) :])


def read_faults(group: str) -> list[Fault]:
    tables = tomllib.loads((HERE / f"faults/{group}.toml").read_text())["fault"]
    return [Fault(**table) for table in tables]


@dataclass(frozen=True)
class Planted:
    """What makes `gqlconform run` judge a subject with certain faults."""

    flags: list[str]
    variables: dict[str, str] = field(default_factory=dict)


class Subject(Protocol):
    def with_faults(self, faults: list[Fault]) -> Planted: ...


class GraphqlJs:
    """graphql-js 16, behind the drivers that make it our witness."""

    def __init__(self, suite: str, folder: Path) -> None:
        self.suite, self.folder = suite, folder
        self.original = GRAPHQL_JS / "node_modules/graphql-16"
        self.package = folder / "node_modules/graphql-16"
        self.edited: list[Fault] = []
        shutil.copytree(self.original, self.package)
        program = "driver.js" if suite == "parse" else "engine.js"
        shutil.copy(GRAPHQL_JS / "dist" / program, folder / "driver.mjs")
        (folder / "planted.toml").write_text(
            f'format = 1\nname = "planted"\nsuites = ["{suite}"]\ncommand = ["node", "driver.mjs", "16"]\n'
        )

    def with_faults(self, faults: list[Fault]) -> Planted:
        for fault in self.edited:
            shutil.copy(self.original / fault.file, self.package / fault.file)
        self.edited = faults
        for fault in faults:
            fault.plant(self.package, fault.replace)
        gates = ["--gates", "verdict,tree"] if self.suite == "parse" else []
        return Planted(["--suite", self.suite, "--adapters", str(self.folder / "planted.toml"), *gates])


class Checkout:
    """A pinned crate, as a checkout in which a variable switches each fault on."""

    def __init__(self, crate: str, flags: list[str], faults: list[Fault]) -> None:
        command = ["cargo", "metadata", "--locked", "--format-version", "1"]
        packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
        manifest = next(it["manifest_path"] for it in packages if it["name"] == crate)
        # The path stays the same, so that the build of its dependencies is kept.
        self.package = ROOT / "target/planted" / crate
        self.flags = ["--adapters", f"{crate}@path={self.package}", *flags]
        shutil.rmtree(self.package, ignore_errors=True)
        shutil.copytree(Path(manifest).parent, self.package)
        for fault in faults:
            fault.plant(self.package, fault.replace.replace("PLANTED", f'crate::is_planted("{fault.name}")'))
        with (self.package / "src/lib.rs").open("a") as library:
            library.write(
                "\nfn is_planted(name: &str) -> bool {\n"
                "    static ON: std::sync::OnceLock<String> = std::sync::OnceLock::new();\n"
                f'    ON.get_or_init(|| std::env::var("{SWITCH}").unwrap()).split(\',\').any(|it| it == name)\n}}\n'
            )

    def with_faults(self, faults: list[Fault]) -> Planted:
        return Planted(self.flags, {SWITCH: ",".join(fault.name for fault in faults)})
