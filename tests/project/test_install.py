"""The package, the source archive, and an install from a clone that is then deleted."""

import os
import shutil
import subprocess
import tarfile

import pytest

import samples
from support import BIN, BUILD, ROOT

pytestmark = pytest.mark.unsanitized

# Neither the checkout's programs nor the make that runs the tests may show through.
ENV = {"PATH": "/usr/bin:/bin", "HOME": "/nonexistent"}


def sh(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **{"env": ENV} | options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def make_as_built(*args):
    return sh("make", "-s", "-o", "all", f"BIN={BIN}", *args, cwd=ROOT)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def check_the_main_job(prefix, folder):
    assert os.listdir(prefix / "bin") == ["pegfall"]
    folder.mkdir()
    env = ENV | {"PATH": f"{prefix}/bin:{ENV['PATH']}"}
    assert sh("pegfall", "--bindir", env=env) == f"{prefix}/libexec/pegfall\n"
    sh("bash", "-euo", "pipefail", "-c", """
        pegfall init "my show"
        cd "my show"
        pegfall build scene.json -o show.bin
        PATH=$(pegfall --bindir):$PATH
        simulate scene.json | quantize | sepmatrix | shuffle >show.json
        romlink show.json | cmp - show.bin
        pegfall preview show.json --view paths -o paths.png
        pegfall romlink show.json --export part
        cd part && dasm example.asm -f3 -oexample.bin""", cwd=folder, env=env)
    assert (folder / "my show/show.bin").stat().st_size == 4096


def test_install_honours_prefix_and_destdir_and_uninstall_undoes_it(tmp_path):
    places = f"DESTDIR={tmp_path}/stage é", "PREFIX=/opt/my tools"
    prefix = tmp_path / "stage é/opt/my tools"
    make_as_built("install", *places)
    assert files_under(prefix) >= {
        "bin/pegfall", "share/bash-completion/completions/pegfall", "share/man/man1/pegfall.1",
        "share/man/man5/pegfall-scene.5", "share/pegfall/schemas/scene.schema.json",
        *(f"libexec/pegfall/{program}" for program in samples.PROGRAMS)}
    assert os.readlink(prefix / "bin/pegfall") == "../libexec/pegfall/pegfall"
    (prefix / "bin/other").touch()
    make_as_built("uninstall", *places)
    assert files_under(tmp_path) == {"stage é/opt/my tools/bin/other"}
    assert not list(tmp_path.rglob("pegfall*"))


def test_the_package_runs_the_main_job(tmp_path):
    package = make_as_built("deb", f"BUILD={tmp_path}").strip()
    assert "libjansson4" in sh("dpkg-deb", "--field", package, "Depends")
    sh("dpkg-deb", "--extract", package, tmp_path / "root")
    check_the_main_job(tmp_path / "root/usr", tmp_path / "work")


def lend_objects(clone):
    """Spares compiling again what was just compiled from the same sources."""
    for built in (BUILD / "src").rglob("*.o"):
        copy = clone / "build" / built.relative_to(BUILD)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built, copy)


def test_the_source_archive_installs_from_a_git_url_and_the_clone_may_go(tmp_path):
    """`make test-install` lends nothing, and so compiles the clone in full."""
    with tarfile.open(make_as_built("dist", f"BUILD={tmp_path}").strip()) as archive:
        top = archive.getnames()[0].split("/")[0]
        assert not any(name.startswith((f"{top}/bin/", f"{top}/build/"))
                       for name in archive.getnames())
        archive.extractall(tmp_path)
    sh("sh", "-c", "git init -q && git add -A && "
       "git -c user.name=test -c user.email=test@localhost commit -qm source", cwd=tmp_path / top)
    clone = tmp_path / "clone"
    sh("git", "clone", "-q", f"file://{tmp_path / top}", clone)
    if not os.environ.get("COMPILE_THE_CLONE"):
        lend_objects(clone)
    sh("make", "-s", f"-j{os.cpu_count()}", "install", f"PREFIX={tmp_path}/local", cwd=clone)
    shutil.rmtree(clone)
    shutil.rmtree(tmp_path / top)
    check_the_main_job(tmp_path / "local", tmp_path / "work")
    for program in (tmp_path / "local/libexec/pegfall").iterdir():
        sh("strip", program)
        assert bytes(ROOT / "src") not in program.read_bytes()
