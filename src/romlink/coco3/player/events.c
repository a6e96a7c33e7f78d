#include "romlink/coco3/player/events.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    LONGEST_REST = 127,
    MOST_PASSED = 255,          /* bodies, by one EVENT_ABOVE */
    PAN_UNITS = 64 / TILE_SIDE, /* to a pixel */
    BYTES_A_JUMP = 32,          /* the script is cut no more often than this */
};

struct script_writer {
    const struct program *program;
    const struct memory_layout *layout;
    struct stream *script;
    int next_launch;
    struct view speed;
    int cycles; /* of the frame in hand */
};

static void end_event(struct script_writer *writer, int cycles)
{
    stream_end_record(writer->script);
    writer->cycles += cycles;
}

void events_add_body(const struct program *program, const struct memory_layout *layout,
                     const struct body_launch *launch, struct stream *stream)
{
    const struct body_frame *first = &program->motion.frames[launch->first_frame];
    const int page = poses_find(&program->poses, launch, first) - first->pose % PAGE_POSES;
    const int poses = assembly_symbol(&layout->player->code, "Poses") + page * POSE_ENTRY_BYTES;
    const struct far_address motion = layout->motion.records[launch->first_frame].at;
    const int address = motion_address_before(&program->motion, launch->first_frame);
    STREAM_ADD(stream, launch->length + 1, motion.block, WORD_BYTES(motion.address),
               WORD_BYTES(poses), WORD_BYTES(floor_mod(address, BLOCK_BYTES)),
               (int)floor_div(address, BLOCK_BYTES));
}

static void write_launch(struct script_writer *writer, int index)
{
    const struct program *program = writer->program;
    const struct player_timing *timing = &writer->layout->player->timing;
    const struct launch_note *note = &program->launch_notes.list[index];
    for (int left = note->beneath; left > 0; left -= MOST_PASSED) {
        STREAM_ADD(writer->script, EVENT_ABOVE, int_min(left, MOST_PASSED));
        end_event(writer, timing->above + int_min(left, MOST_PASSED) * timing->above_each);
    }
    if (note->stock != NOT_IN_STOCK) {
        STREAM_ADD(writer->script, EVENT_STOCK, note->stock);
        end_event(writer, timing->stock);
        return;
    }
    STREAM_ADD(writer->script, EVENT_LAUNCH);
    events_add_body(program, writer->layout, &program->motion.launches[index], writer->script);
    end_event(writer, timing->launch);
}

static void write_pan(struct script_writer *writer, int frame)
{
    const struct play_span *play_span = &writer->program->play_span;
    const struct view from = camera_view(&play_span->camera, int_max(0, frame - 1));
    const struct view to = camera_view(&play_span->camera, frame);
    const struct view speed = {to.x - from.x, to.y - from.y};
    const bool rejoins = play_span->scrolls && frame == play_span->loop_start;
    if (speed.x == writer->speed.x && speed.y == writer->speed.y && !rejoins)
        return;
    writer->speed = speed;
    STREAM_ADD(writer->script, EVENT_PAN, speed.x * PAN_UNITS, speed.y * PAN_UNITS);
    end_event(writer, writer->layout->player->timing.pan);
}

static void write_colors(struct script_writer *writer, int frame)
{
    const struct color_changes *colors = &writer->program->colors;
    const bool rejoins = colors->pair_count > 1 && frame == writer->program->play_span.loop_start;
    if (colors->by_frame[frame] == colors->by_frame[int_max(0, frame - 1)] && !rejoins)
        return;
    STREAM_ADD(writer->script, EVENT_COLORS, colors->by_frame[frame]);
    end_event(writer, writer->layout->player->timing.colors);
}

static void write_frame(struct script_writer *writer, int frame)
{
    const struct program *program = writer->program;
    const struct body_motion *motion = &program->motion;
    const struct hit_sound *sound = &program->sounds[frame];
    writer->cycles = 0;
    while (writer->next_launch < motion->launch_count &&
           motion->launches[writer->next_launch].start == frame)
        write_launch(writer, writer->next_launch++);
    write_pan(writer, frame);
    write_colors(writer, frame);
    if (sound->volume > 0) {
        STREAM_ADD(writer->script, EVENT_SOUND, (sound->volume & -MOST_NOTES) | sound->note);
        end_event(writer, writer->layout->player->timing.sound);
    }
}

/* Frames on which the player reads the script even if nothing happens. */
static bool is_milestone(const struct play_span *play_span, int frame)
{
    return frame % LONGEST_REST == 0 || frame == play_span->loop_start;
}

int *events_cycles(const struct program *program, const struct memory_layout *layout)
{
    const struct play_span *play_span = &program->play_span;
    const struct player_timing *timing = &layout->player->timing;
    struct stream script = {.kind = STREAM_SCRIPT};
    struct script_writer writer = {.program = program, .layout = layout, .script = &script};
    int *cycles = NEW_ARRAY(int, play_span->frames);
    for (int frame = 0; frame < play_span->frames; frame++) {
        write_frame(&writer, frame);
        /* Where the script is cut depends on the pace, which depends on this; so allow for it. */
        const int jumps =
            1 + (int)script.bytes.size / BYTES_A_JUMP + 2 * (frame == play_span->loop_start);
        if (script.count > 0 || is_milestone(play_span, frame))
            cycles[frame] = timing->events + writer.cycles + jumps * timing->jump;
        stream_free(&script);
    }
    return cycles;
}

/* Ends the last frame with events, on a rest of one frame. Returns where that byte is. */
static size_t write_rest(struct stream *script)
{
    STREAM_ADD(script, -1);
    stream_end_record(script);
    return script->bytes.size - 1;
}

void events_place(const struct program *program, struct memory_layout *layout)
{
    const struct play_span *play_span = &program->play_span;
    struct stream *script = &layout->script;
    struct script_writer writer = {.program = program, .layout = layout, .script = script};
    size_t rest = 0;
    int loop_record = 0;
    for (int frame = 0; frame < play_span->frames; frame++) {
        const int first_record = script->count;
        loop_record = frame == play_span->loop_start ? first_record : loop_record;
        write_frame(&writer, frame);
        if (!layout->pace.shown[frame]) {
            STREAM_ADD(script, EVENT_SKIP);
            stream_end_record(script);
        }
        if (script->count > first_record || is_milestone(play_span, frame))
            rest = write_rest(script);
        else
            script->bytes.data[rest]--;
    }
    STREAM_ADD(script, EVENT_JUMP, 0, WORD_BYTES(0));
    stream_end_record(script);
    ram_place(&layout->ram, script);
    if (layout->ram.missing > 0)
        return;

    const struct far_address loop = script->records[loop_record].at;
    const uint8_t jump[] = {EVENT_JUMP, (uint8_t)loop.block, (uint8_t)(loop.address >> 8),
                            (uint8_t)loop.address};
    ram_patch(&layout->ram, script->records[script->count - 1].at, jump, sizeof jump);
}
