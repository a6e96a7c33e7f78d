#!/usr/bin/env bash
# usage: windows.sh ZIP BIN FOLDER
# Runs the programs in ZIP under wine, and compares what they make with the pinned ROMs and with
# what this system's programs in BIN make. FOLDER keeps wine's own files between runs.
set -euo pipefail

# With random addresses, Debian's wine now and then fails to map its "shared user data" and quits.
[ -n "${HAS_FIXED_ADDRESSES-}" ] || HAS_FIXED_ADDRESSES=1 exec setarch --addr-no-randomize "$0" "$@"

archive=$(realpath "$1") native=$(realpath "$2") root=$(realpath "$(dirname "$0")/../..")
WINEPREFIX=$(realpath -m "$3")
export WINEPREFIX WINEDEBUG=-all,err+virtual,err+module LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY

[ -d "$WINEPREFIX/drive_c" ] || wine wineboot --init > /dev/null 2>&1
name='Größe 落 & 100%'
work=$WINEPREFIX/drive_c/$name drive="C:\\$name"
rm -rf "$work"
mkdir "$work"
cd "$work"
unzip -q "$archive"
mv pegfall-* zip
cp -r "$root/tests" "$root/bench" .
bin=$work/zip

pegfall() {
    wine "$bin/pegfall.exe" "$@"
}

is_pinned() {
    grep -qx "$(sha256sum < "$1" | cut -d' ' -f1)  $2.json" "$root/tests/pinned/hashes.txt"
}

# The command fails with this status, and says this.
refuses() {
    local status=0
    pegfall "${@:3}" 2> said.txt || status=$?
    [ "$status" = "$1" ]
    grep -qF -- "$2" said.txt
}

# The command prints what it does on this system.
agrees() {
    pegfall "$@" > theirs
    "$native/pegfall" "$@" > ours
    cmp ours theirs
}

await() {
    for _ in $(seq 600); do
        "$@" 2> /dev/null && return
        sleep 0.1
    done
    return 1
}

the_pipe_makes_the_pinned_roms() {
    SUFFIX=.exe "$root/tests/pinned/hashes.sh" "$bin" wine | diff "$root/tests/pinned/hashes.txt" -
}

the_pipe_works_in_cmd() {
    printf '%s\r\n' '@set PATH=zip;%PATH%' \
        '@simulate tests\pinned\boxes.json | quantize | sepmatrix | shuffle | romlink > cmd.bin' > pipe.bat
    wine cmd /c pipe.bat
    is_pinned cmd.bin boxes
}

build_takes_drives_backslashes_and_any_name() {
    pegfall build "$drive\\tests\\pinned\\boxes.json" -o "$drive\\żółw 🎲.bin" --doc 'C:doc.json'
    is_pinned 'żółw 🎲.bin' boxes
    pegfall build 'tests\pinned\coco3.json' -o 'żółw 🎲.ccc'
    is_pinned 'żółw 🎲.ccc' coco3
}

a_scene_names_files_in_either_way() {
    cp bench/maps/staggered.pegs 'bench/clé.pegs'
    for path in 'bench\\clé.pegs' "C:/$name/bench/clé.pegs"; do
        printf '{"pegs": "%s"}\r\n' "$path" | iconv -f UTF-8 -t UTF-16 > scene.json
        pegfall build scene.json > scene.bin
        is_pinned scene.bin boxes
    done
}

init_makes_a_folder_past_260_characters() {
    local long
    long=$(printf 'folder%.0s' {1..25})
    pegfall init "$drive\\$long\\$long\\" > /dev/null 2>&1
    pegfall build "$long\\$long\\scene.json" -o "$long\\$long\\show.bin"
    [ -s "$long/$long/show.bin" ]
}

search_preview_and_spritec_agree() {
    agrees search tests/pinned/boxes.json
    agrees preview doc.json --stats --json
    agrees spritec zip/examples/coco3/gem.png --effort 2
    for file in show.gif show.png show.wav; do
        pegfall preview doc.json --frames 30 -o ".\\$file"
        "$native/preview" doc.json --frames 30 -o "our-$file"
        cmp "our-$file" "$file"
    done
}

an_encoder_gets_the_same_frames() {
    x86_64-w64-mingw32-gcc -o ffmpeg.exe tests/platforms/copy_input.c
    cc -o our-ffmpeg tests/platforms/copy_input.c
    WINEPATH=$drive pegfall preview doc.json --frames 2 -o show.mp4
    PEGFALL_FFMPEG=our-ffmpeg "$native/preview" doc.json --frames 2 -o our-show.mp4
    cmp our-show.mp4 show.mp4
    [ -z "$(find "$WINEPREFIX/drive_c/users" -name 'pegfall-*')" ]
}

an_example_agrees() {
    agrees build zip/examples/demo.json
}

an_export_agrees() {
    pegfall romlink doc.json --export 'C:exported\kernel'
    pegfall romlink doc.json --export 'exported/kernel/'
    "$native/romlink" doc.json --export our-export
    diff -r our-export exported/kernel
}

the_map_stays_out_of_the_rom() {
    pegfall romlink doc.json --map > mapped.bin 2> map.txt
    is_pinned mapped.bin boxes
    "$native/romlink" doc.json --map -o /dev/null | cmp - map.txt
}

errors_are_clear_and_lose_nothing() {
    refuses 1 'é "a" b\: error: cannot read it' simulate 'é "a" b'\\
    refuses 1 'Is a directory' simulate zip
    refuses 2 'unknown option --jbos; did you mean --jobs?' simulate --jbos 2
    refuses 2 'both an input' romlink doc.json -o "$drive\\DOC.JSON"
    refuses 1 'verify does not work on Windows' verify mapped.bin doc.json
    pegfall romlink doc.json -o NUL
    [ -z "$(find . -name '.pegfall-*')" ]
}

watch_rebuilds_and_runs_the_command() {
    echo '{"pegs": "bench/maps/staggered.pegs", "seed": 9}' > watched.json
    wine "$bin/pegfall.exe" watch watched.json -o 'a & b.bin' --run 'echo >>ran.txt' > /dev/null 2> said.txt &
    watcher=$!
    trap 'kill "$watcher"' EXIT
    await grep -qF '"a & b.bin"' ran.txt
    echo '{"pegs": ' > watched.json
    await grep -q error said.txt
    echo '{"pegs": "bench/maps/staggered.pegs"}' > watched.json
    await is_pinned 'a & b.bin' boxes
    trap - EXIT
    kill "$watcher"
}

for check in the_pipe_makes_the_pinned_roms the_pipe_works_in_cmd \
    build_takes_drives_backslashes_and_any_name a_scene_names_files_in_either_way \
    init_makes_a_folder_past_260_characters search_preview_and_spritec_agree \
    an_export_agrees the_map_stays_out_of_the_rom errors_are_clear_and_lose_nothing \
    watch_rebuilds_and_runs_the_command an_encoder_gets_the_same_frames an_example_agrees; do
    echo "windows: ${check//_/ }"
    "$check"
done
echo "windows: all passed"
