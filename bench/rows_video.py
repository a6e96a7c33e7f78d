"""The time that preview takes for a minute of video, from five seconds of a busy stretch."""

from harness import BIN, ROOT, WORK, Row, run

SHOWS = {"2600": ("marbles.json", 250), "CoCo 3": ("coco3.json", 300)}  # frames in five seconds
CLIPS_A_MINUTE = 12


def measure() -> list[Row]:
    rows = []
    for console, (scene, frames) in SHOWS.items():
        document = WORK / "video.json"
        run(BIN / "pegfall", "build", ROOT / "examples" / scene, "-o", WORK / "video.rom", "--doc",
            document)
        for extension in ("mp4", "webm"):
            timed = run(BIN / "preview", document, "--from", frames, "--frames", frames, "-o",
                        WORK / f"video.{extension}")
            rows.append(Row(f"a minute of .{extension}, {console}", timed.seconds * CLIPS_A_MINUTE,
                            "s", 60, lower_is_better=True, peak_mb=timed.peak_mb,
                            baseline=f"{timed.cpu_seconds * CLIPS_A_MINUTE:.0f} s of processor"))
    return rows
