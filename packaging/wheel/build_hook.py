"""Puts the library, the program and all that they load into the Python package, for Hatchling.

`make install` gathers those files. But a Python process has often loaded the system's SQLite or C++
library already, and the loader would take that older one for ours, since it goes by name. So each
private library gets a name of its own. auditwheel does the same, but leaves the C++ library out.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from elftools.elf.elffile import ELFFile
from elftools.elf.enums import ENUM_ST_INFO_BIND
from elftools.elf.sections import SymbolTableSection
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NATIVE = "python/fire_explain/_native"


def install(root: Path, prefix: Path) -> None:
    """FIRE_BUILD names a build folder to reuse."""
    build = os.environ.get("FIRE_BUILD", "build-wheel")
    settings = [f"PREFIX={prefix}", "DESTDIR=", f"BUILD={build}", "CMAKE_FLAGS=-DFIRE_TESTS=OFF"]
    subprocess.run(["make", "-C", root, "install", *settings], check=True)


def patchelf(*arguments: str | Path) -> list[str]:
    return subprocess.check_output(["patchelf", *arguments], text=True).split()


def make_symbols_private(path: Path) -> None:
    """The loader shares a "unique" symbol across a process, whatever its library is called. Two C++
    libraries would then mix up their locales, and crash. As weak symbols, they stay apart."""
    with path.open("r+b") as file:
        table = ELFFile(file).get_section_by_name(".dynsym")
        assert isinstance(table, SymbolTableSection)
        symbols = bytearray(table.data())
        for info in range(4, len(symbols), table["sh_entsize"]):  # Elf64_Sym.st_info
            if symbols[info] >> 4 == ENUM_ST_INFO_BIND["STB_LOOS"]:  # STB_GNU_UNIQUE
                symbols[info] = ENUM_ST_INFO_BIND["STB_WEAK"] << 4 | symbols[info] & 0xF
        file.seek(table["sh_offset"])
        file.write(symbols)


def copy_with_libraries(source: Path, target: Path, bundle: Path, private: Path) -> None:
    """Copies a program or a library, and those from `bundle` that it needs into `private`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)
    make_symbols_private(target)
    changes = ["--set-soname", target.name] if target.parent == private else []
    for name in patchelf("--print-needed", target):
        if (bundle / name).exists():
            renamed = private / f"fire-{name}"
            changes += ["--replace-needed", name, renamed.name]
            if not renamed.exists():
                copy_with_libraries(bundle / name, renamed, bundle, private)
    patchelf(*changes, target)
    patchelf("--set-rpath", f"$ORIGIN/{os.path.relpath(private, target.parent)}", target)


class NativeFiles(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        native = Path(self.root, NATIVE)
        shutil.rmtree(native, ignore_errors=True)
        with TemporaryDirectory() as folder:
            prefix = Path(folder)
            install(Path(self.root), prefix)
            for name in ("bin/fire", "lib/libfire.so.0"):
                copy_with_libraries(
                    prefix / name, native / name, prefix / "lib/fire", native / "lib/fire"
                )
        platform = sysconfig.get_platform().replace("-", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        build_data["artifacts"].append(f"/{NATIVE}")
