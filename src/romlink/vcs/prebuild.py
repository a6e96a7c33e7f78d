"""Assembles each variant of the kernel, and prints them as C for kernel.h.

A name that the source uses but does not define is one for romlink to fill in. Each gets a stand-in
value, and dasm's listing then tells which operands depend on it.
"""

import itertools
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ORIGIN = 0x1000  # of the first bank in dasm's output
BYTE_STAND_IN, ADDRESS_STAND_IN = 0x10, 0x1000
FEATURES = ("pfBanked", "MUSIC", "SOUND", "TEXT")  # lowest bit first, as in kernel.h
GUEST = "pfRam = $80\n SEG code\n ORG $1000\n RORG $F000\n"
LISTED = re.compile(r"^ *\d+  ([0-9a-f]{4})[ \t]+((?:[0-9a-f]{2}[ \t])*)[ \t]*([^;\n]*)", re.M)
NAME = re.compile(r"\bpf[A-Z]\w*")


class Assembly(NamedTuple):
    messages: str
    code: bytes
    listing: str
    symbols: dict[str, int]


class Patch(NamedTuple):
    offset: int
    kind: str
    addend: int
    names: list[str]

    def as_c(self) -> str:
        quoted = ", ".join(f'"{name}"' for name in self.names)
        return f"{{{self.offset}, PATCH_{self.kind}, {self.addend}, {{{quoted}}}}}"


def dasm(source: str, values: dict[str, int]) -> Assembly:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        equates = "".join(f"{symbol} = {value}\n" for symbol, value in values.items())
        (folder / "top.asm").write_text(f" PROCESSOR 6502\n{equates}{source}")
        for part in HERE.rglob("*.asm"):
            (folder / part.name).symlink_to(part)
        done = subprocess.run(["dasm", "top.asm", "-f3", "-ocode", "-llisting", "-ssymbols"],
                              cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            return Assembly(done.stdout or "dasm failed", b"", "", {})
        symbols = re.findall(r"^(pf[A-Z]\w*) +([0-9a-f]+)", (folder / "symbols").read_text(), re.M)
        return Assembly("", (folder / "code").read_bytes(), (folder / "listing").read_text(),
                        {symbol: int(value, 16) for symbol, value in sorted(symbols)})


def stand_ins(messages: str) -> dict[str, int]:
    sources = "".join(part.read_text() for part in HERE.rglob("*.asm"))
    return {name: BYTE_STAND_IN if re.search(rf"(#|\.z ){name}\b", sources) else ADDRESS_STAND_IN
            for name in sorted(set(re.findall(r"^(pf\w+) +0000 \?\?\?\?", messages, re.M)))}


def patches(listing: str, unknown: dict[str, int]) -> Iterator[Patch]:
    for address, listed_bytes, statement in LISTED.findall(listing):
        operand = bytes.fromhex(listed_bytes)[1:]
        names = [name for name in NAME.findall(statement) if name in unknown]
        if not operand or not names or "=" in statement:
            continue
        stand_in = sum(unknown[name] for name in names)
        kind = "WORD" if len(operand) == 2 else "HIGH" if "#>" in statement else "LOW"
        addend = int.from_bytes(operand, "little") - (stand_in >> 8 if kind == "HIGH" else stand_in)
        yield Patch(int(address, 16) + 1 - ORIGIN, kind, addend, names)


def patched(code: bytes, found: list[Patch], values: dict[str, int]) -> bytes:
    """What romlink would make of the code."""
    result = bytearray(code)
    for offset, kind, addend, names in found:
        word = ((addend + sum(values[name] for name in names)) % 0x10000).to_bytes(2, "little")
        operand = {"WORD": word, "LOW": word[:1], "HIGH": word[1:]}[kind]
        result[offset:offset + len(operand)] = operand
    return bytes(result)


def labels_of_later_banks(listing: str) -> set[str]:
    return {statement.split()[0] for address, _, statement in LISTED.findall(listing)
            if int(address, 16) >= 2 * ORIGIN and statement.strip()}


def kernel(source: str, features: dict[str, int]) -> str:
    unknown = stand_ins(dasm(source, features).messages)
    result = dasm(source, features | unknown)
    if result.messages:
        sys.exit(f"{features}\n{result.messages}")
    found = list(patches(result.listing, unknown))
    others = {name: value + (value >> 4) + 1 + i for i, (name, value) in enumerate(unknown.items())}
    if patched(result.code, found, others) != dasm(source, features | others).code:
        sys.exit(f"{features}: an operand uses a link-time name in a way that cannot be patched")
    elsewhere = labels_of_later_banks(result.listing)
    symbols = [f'{{"{name}", {value}, {int(name in elsewhere)}}}'
               for name, value in result.symbols.items() if name not in unknown]
    return (f"{{(const uint8_t[]){{{','.join(map(str, result.code))}}},\n"
            f" (const struct patch[]){{{','.join(map(Patch.as_c, found))}, {{0}}}},\n"
            f" (const struct symbol[]){{{','.join(symbols)}, {{0}}}}}}")


def export_source() -> str:
    """As one file, with the registers renamed so that they cannot clash with a host's vcs.h."""
    text = re.sub(r'^ +INCLUDE "(.*)"\n', lambda match: "\n" + next(HERE.rglob(match[1])).read_text(),
                  (HERE / "export/export.asm").read_text(), flags=re.M)
    registers = "|".join(re.findall(r"^\w+", (HERE / "frame/tia.asm").read_text(), re.M))

    def renamed(line: str) -> str:
        code, semicolon, comment = line.partition(";")
        return re.sub(rf"\b({registers})\b( {{2}}(?= ))?", r"pf\1", code) + semicolon + comment

    return "".join(map(renamed, text.splitlines(keepends=True)))


def c_text(name: str, text: str) -> str:
    return f"const char {name}[] = {{{','.join(map(str, text.encode()))}, 0}};"


def main() -> None:
    variants = (dict(zip(FEATURES, reversed(bits)))
                for bits in itertools.product((0, 1), repeat=len(FEATURES)))
    cartridges = ",\n".join(kernel(' INCLUDE "cartridge.asm"\n', each) for each in variants)
    exported = export_source()
    print('#include "romlink/vcs/link/vcs_code.h"')
    print(f"const struct prebuilt cartridge_kernels[KERNEL_VARIANTS] = {{{cartridges}}};")
    print(f"const struct prebuilt export_kernel = {kernel(GUEST + exported, {})};")
    print(c_text("export_kernel_source", exported))
    for template in sorted(HERE.rglob("export_*.txt")):
        print(c_text(f"{template.stem}_text", template.read_text()))


if __name__ == "__main__":
    main()
