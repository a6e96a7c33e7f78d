"""Makes and assembles exports."""

import re
import subprocess

from support import run


def dasm(folder, source="example.asm"):
    """Returns what dasm said, the image (None if it failed), and the symbols."""
    done = subprocess.run(["dasm", source, "-f3", "-oout.bin", "-sout.sym"], cwd=folder,
                          capture_output=True, text=True)
    if done.returncode != 0:
        return done.stdout, None, {}
    listed = re.findall(r"^(\S+) +([0-9a-f]{4})", (folder / "out.sym").read_text(), re.M)
    return done.stdout, (folder / "out.bin").read_bytes(), {n: int(v, 16) for n, v in listed}


def export(document, folder, *args):
    """Returns the header's figures, by the word that starts their line."""
    assert run("romlink", "--export", folder, *args, stdin=document).stdout == b""
    [show] = folder.glob("*-show.asm")
    return dict(re.findall(r"^; (ROM|RAM|stack|pf[A-Z]\w+|TIA) +(?:pfDraw writes )?(\d+|.*)",
                           show.read_text(), re.M))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
