"""usage: run.py FUZZER BIN SECONDS [TARGET...]

Runs each target on its corpus, which grows beside FUZZER from one run to the next.
"""

import io
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw  # type: ignore

ROOT = Path(__file__).resolve().parent.parent
Seeds = Callable[[Path], Iterator[bytes]]


def files(pattern: str) -> Seeds:
    return lambda _: (path.read_bytes() for path in sorted(ROOT.glob(pattern)))


scenes = files("fuzz/scenes/*.json")


def peg_maps(programs: Path) -> Iterator[bytes]:
    yield from files("bench/maps/*.pegs")(programs)
    yield "Title\r\n; é\r\n\r\n  X o\r\n".encode("utf-16")
    yield b"; \xe9\n" + b"#.#" + b"." * 34 + b"#.#\n"


def documents(*sections: str) -> Seeds:
    """Cut down to the sections that a stage reads, so that changes fall where they count."""
    def cut(whole: dict[str, Any]) -> dict[str, Any]:
        doc = {key: whole[key] for key in ("format", "scene")}
        if "parts" in whole:
            return doc | {"parts": [cut(part) for part in whole["parts"]]}
        return doc | {key: whole[key] for key in sections} | {"keep": False}

    def seeds(programs: Path) -> Iterator[bytes]:
        for text in scenes(programs):
            for stage in ("simulate", "quantize", "sepmatrix", "shuffle"):
                text = subprocess.check_output([programs / stage], input=text)
            yield json.dumps(cut(json.loads(text)), separators=(",", ":")).encode()
    return seeds


def songs(programs: Path) -> Iterator[bytes]:
    """With short patterns, so that more changes fall on the rest."""
    for text in files("examples/*.ttt")(programs):
        song = json.loads(text)
        for pattern in song["patterns"]:
            del pattern["notes"][4:]
        yield json.dumps(song, separators=(",", ":")).encode()


def pictures(_: Path) -> Iterator[bytes]:
    art = Image.new("RGBA", (12, 11))
    ImageDraw.Draw(art).ellipse((1, 1, 9, 8), outline="orange", width=2)
    for mode in ("RGBA", "RGB", "P", "LA", "L", "1"):
        file = io.BytesIO()
        art.convert(mode).save(file, "PNG")
        yield file.getvalue()


TARGETS: dict[str, Seeds] = {
    "pegs": peg_maps,
    "scene": scenes,
    "tables": files("fuzz/cases/tables/*"),
    "song": songs,
    "png": pictures,
    "spritec": pictures,
    "search": scenes,
    "rotframes": scenes,
    "simulate": scenes,
    "quantize": documents("falls", "sprites"),
    "sepmatrix": documents("sprites", "segments"),
    "shuffle": documents("sprites", "segments", "separation", "script"),
    "romlink": documents("sprites", "segments", "script"),
    "export": documents("sprites", "segments", "script"),
    "preview": documents("falls", "sprites", "segments", "separation", "script"),
}


def survives(fuzzer: Path, programs: Path, seconds: str, target: str) -> bool:
    corpus, log = fuzzer.parent / "corpus" / target, fuzzer.parent / f"{target}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(TARGETS[target](programs)):
        (corpus / f"seed{number}").write_bytes(seed)
    with log.open("w") as output:
        status = subprocess.call(
            [str(fuzzer), str(corpus), f"-max_total_time={seconds}", "-max_len=200000",
             "-timeout=120", "-print_funcs=0",
             f"-artifact_prefix={fuzzer.parent}/{target}-"],
            env=dict(os.environ, FUZZ_TARGET=target), stderr=output)
    last = log.read_text(errors="replace").splitlines()[-1]
    print(f"{target}: {last if status == 0 else f'FAILED: see {log}'}", flush=True)
    return status == 0


def main(fuzzer: str, programs: str, seconds: str, *targets: str) -> int:
    results = [survives(Path(fuzzer), Path(programs), seconds, target)
               for target in targets or TARGETS]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
