"""The man pages, the schemas and the completion say what the programs do."""

import json
import re
import subprocess

import jsonschema
import pytest

import samples
from samples import PROGRAMS, normal_scene
from support import BIN, EXAMPLES, ROOT, refusal, run, stage

SCHEMAS = {path.name: json.loads(path.read_text()) for path in (ROOT / "schemas").iterdir()}
SCENE, DOCUMENT = "scene.schema.json", "document.schema.json"
OWN_COMMANDS = ["init", "build", "watch", "studio"]


def page(name):
    return (ROOT / "man" / name).read_text()


def options_of(*command):
    text = run(*command, "--help").stdout.decode()
    return set(re.findall(r"^  (?:-\w, )?(--[-\w]+)", text, re.M))


def test_the_man_pages_are_well_formed_and_refer_to_each_other():
    pages = sorted((ROOT / "man").iterdir())
    done = subprocess.run(["mandoc", "-Tlint", "-Wwarning", *pages], capture_output=True, text=True)
    assert [line for line in done.stdout.splitlines() if "date" not in line] == []
    for path in pages:
        for name, section in re.findall(r"Xr (pegfall\S*) (\d)", path.read_text()):
            assert ROOT / "man" / f"{name}.{section}" in pages, path


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_man_page_has_the_options_of_its_program(program):
    """Those that many programs share may stand in pegfall(1) alone."""
    def listed(text):
        items = " ".join(re.findall(r"^\.It .*", text, re.M))
        return {f"-{name}" for name in re.findall(r"\bFl (-[-\w]+)", items)}

    real, shared = options_of(program), {"--output", "--set", "--seed", "--jobs"}
    if program == "pegfall":
        real = real.union(*(options_of(program, command) for command in OWN_COMMANDS))
    own = listed(page("pegfall.1" if program == "pegfall" else f"pegfall-{program}.1"))
    assert own <= real
    assert real - own <= (shared | {"--help", "--version"}) & listed(page("pegfall.1"))


def forms(node, file):
    """A schema and the alternatives that it refers to, each with the name of its file."""
    yield node, file
    if "$ref" in node:
        other, _, pointer = node["$ref"].partition("#/definitions/")
        if pointer:
            yield from forms(SCHEMAS[other or file]["definitions"][pointer], other or file)
    for alternative in node.get("anyOf", []) + node.get("allOf", []):
        yield from forms(alternative, file)


def keys_of(file, node=None, path=""):
    """{"bodies[].size": its schema, ...}"""
    keys = {}
    for form, home in forms(SCHEMAS[file] if node is None else node, file):
        if "items" in form:
            keys |= keys_of(home, form["items"], f"{path}[]")
        for name, child in form.get("properties", {}).items():
            key = f"{path}.{name}".lstrip(".")
            if name != "comment":
                keys |= {key: child} | keys_of(home, child, key)
    return keys


SCENE_KEYS = keys_of(SCENE)


def man_items(name):
    return re.findall(r"^\.It Cm (.*?)(?: Bq (.*))?$", page(name), re.M)


def scene_with(key, value):
    """Arguments for a scene in which that key may be tried."""
    target = "coco3" if key.startswith(("camera", "tiles", "pose_")) else "vcs"
    scene = {"pegs": ["#"], "target": target, "drops": [{"x": 1}]}
    if key.startswith("cues["):
        scene["cues"] = [{"drop": 0}]
    if key.startswith(("effects[].every", "effects[].frame")):
        scene["effects"] = [{"cycle": "pegs"}]
    if key.startswith("text_"):
        scene["text"] = "hi"
    return scene, "--set", f"{key.replace('[]', '[0]')}={json.dumps(value)}"


@pytest.mark.parametrize("parent", sorted({key.rpartition(".")[0] for key in SCENE_KEYS}))
def test_the_scene_schema_has_the_keys_that_the_programs_know(parent):
    message = refusal("rotframes", *scene_with(f"{parent}.zzzzzzzz".lstrip("."), 1))
    known = re.search(r"the keys here are (.*), and comment", message)[1].split(", ")
    assert set(known) == {key.rpartition(".")[2] for key in SCENE_KEYS
                          if key.rpartition(".")[0] == parent}


def test_the_scene_schema_and_page_have_the_programs_ranges():
    text = page("pegfall-scene.5")
    for key, schema in SCENE_KEYS.items():
        if "maximum" in schema:
            span = f"rom {schema['minimum']} to {schema['maximum']}"
            assert span in refusal("rotframes", *scene_with(key, -99999)), key
            assert span in re.search(rf"It Cm {re.escape(key)}\b.*?\n\.(It|El)", text, re.S)[0]


def test_the_scene_schema_has_the_programs_words():
    for key, schema in SCENE_KEYS.items():
        if "enum" in schema:
            messages = [refusal("rotframes", {"pegs": [], "target": target},
                                "--set", key.replace("[]", "[0]") + "=?")
                        for target in ("vcs", "coco3")]
            offered = " ".join(re.findall(r"should be (.*)", "".join(messages)))
            assert set(re.findall(r'"(\w+)"', offered)) == set(schema["enum"])


def test_the_scene_schema_and_page_have_the_programs_defaults():
    scene = normal_scene({"pegs": [], "drops": [{"x": 1}], "text": "hi"})
    stated = {key: schema["default"] for key, schema in SCENE_KEYS.items() if "default" in schema}
    for key, default in stated.items():
        value = scene
        for step in key.replace("[]", ".0").split("."):
            value = value[0 if step == "0" else step]
        assert value == default, key
    assert {key: default for key, default in man_items("pegfall-scene.5") if default} \
        == {key: json.dumps(default).strip('"') for key, default in stated.items()}


@pytest.mark.parametrize("name, schema", [("pegfall-scene.5", SCENE),
                                          ("pegfall-document.5", DOCUMENT)])
def test_a_format_page_has_the_keys_of_its_schema(name, schema):
    listed = {key for keys, _ in man_items(name) for key in keys.split(" , ")}
    assert listed - {"comment"} == set(keys_of(schema))


def validate(value, file):
    resolver = jsonschema.RefResolver(file, SCHEMAS[file], store=SCHEMAS)
    jsonschema.validate(value, SCHEMAS[file], resolver=resolver)


def paths_in(value, path=""):
    if isinstance(value, list):
        return set().union(*(paths_in(item, f"{path}[]") for item in value))
    if not isinstance(value, dict) or path in (".scene", ".digests", ".sprites[].drawn_from"):
        return set()
    return {f"{path}.{key}"[1:] for key in value}.union(
        *(paths_in(value[key], f"{path}.{key}") for key in value))


@pytest.mark.parametrize("target", ["vcs", "coco3"])
def test_the_document_schema_describes_all_that_the_stages_write(target):
    doc = samples.scene(target=target)
    for program in ("simulate", "quantize", "sepmatrix", "shuffle"):
        doc = stage(program, doc)
    validate(doc, DOCUMENT)
    assert paths_in(doc) <= set(keys_of(DOCUMENT))
    doc["scene"]["tv"] = "secam"
    with pytest.raises(jsonschema.ValidationError):
        validate(doc, DOCUMENT)


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.json")), ids=lambda path: path.name)
def test_an_example_fits_the_scene_schema_as_written_and_in_normal_form(path):
    validate(json.loads(path.read_text()), SCENE)
    document = stage("rotframes", "", path)
    for part in document.get("parts", [document]):
        validate(part["scene"], SCENE)


def test_a_title_with_no_launch_fits_the_document_schema():
    document = {"parts": [{"pegs": ["#"], "search": {"count": 0}}]}
    for program in "simulate", "quantize", "sepmatrix", "shuffle":
        document = stage(program, document)
    validate(document, DOCUMENT)


@pytest.mark.parametrize("name", ["pegfall-scene.5", "pegfall-pegs.5"])
def test_the_example_in_a_format_page_builds(name):
    example = re.search(r"Sh EXAMPLES\n.Bd -literal\n(.*?)\n\.Ed", page(name), re.S)[1]
    done = run("pegfall", "build", "--set", "engine=fixed", stdin=example.replace("\\&", ""))
    assert (len(done.stdout), done.stderr) == (4096, "")


def completions(*words):
    script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _pegfall "$1";'
              'echo "${COMPREPLY[@]}"')
    return set(subprocess.check_output(
        ["bash", "-c", script, ROOT / "completion/pegfall", BIN / "pegfall", *words],
        text=True).split())


def test_completion_offers_the_commands_and_the_scenes_keys():
    assert completions("") == {*PROGRAMS, *OWN_COMMANDS, *options_of("pegfall")} - {"pegfall"}
    assert completions("sh") == {"shuffle"}
    assert completions("build", "sce") == set()  # left to bash: a file
    offered = {word.rstrip("=") for word in completions("build", "--set", "")}
    assert offered <= set(SCENE_KEYS)
    assert {key.split(".")[0] for key in offered} == set(SCHEMAS[SCENE]["properties"]) \
        - {"comment", "$schema"}
    for key, schema in SCENE_KEYS.items():
        if "enum" in schema and "[]" not in key:
            assert completions("build", "--set", key, "=") == set(schema["enum"])
    assert completions("build", "--set", "tv", "=", "n") == {"ntsc"}


@pytest.mark.parametrize("command", sorted({*PROGRAMS, *OWN_COMMANDS} - {"pegfall"}))
def test_completion_offers_a_commands_options_and_their_choices(command):
    options = options_of("pegfall", command)
    assert completions(command, "--") == options
    for option in options:
        message = run("pegfall", command, f"{option}=?", "--wrong", status=2).stderr
        choices = re.search(r"takes ((?:\w+, )*\w+ or \w+), not", message)
        if choices:
            assert completions(command, option, "") == set(re.split(", | or ", choices[1]))
