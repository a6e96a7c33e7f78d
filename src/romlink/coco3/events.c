#include "romlink/coco3/events.h"

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/coco3/player.h"

enum {
    LONGEST_REST = 127,
    PAN_UNITS = 64 / TILE_SIDE, /* to a pixel */
    BYTES_A_JUMP = 32,          /* the script is cut no more often than this */
};

struct writer {
    const struct program *program;
    const struct layout *layout;
    struct strand *script;
    int next_launch;
    struct view speed;
    int cycles; /* of the frame in hand */
};

static void end_event(struct writer *writer, int cycles)
{
    strand_end_atom(writer->script);
    writer->cycles += cycles;
}

static void write_launch(struct writer *writer, const struct launch *launch)
{
    const struct program *program = writer->program;
    const struct player *player = writer->layout->player;
    const struct beat *beat = &program->motion.beats[launch->first_beat];
    const int page = poses_find(&program->poses, launch, beat) - beat->pose % PAGE_POSES;
    const int poses = player_symbol(player, "Poses") + page * POSE_ENTRY_BYTES;
    const struct far_address motion = writer->layout->motion.atoms[launch->first_beat].at;
    const int address = motion_address_before(&program->motion, launch->first_beat);
    STRAND_ADD(writer->script, EVENT_LAUNCH, launch->length + 1, motion.block,
               WORD_BYTES(motion.address), WORD_BYTES(poses),
               WORD_BYTES(floor_mod(address, BLOCK_BYTES)), (int)floor_div(address, BLOCK_BYTES));
    end_event(writer, player->timing.launch);
}

static void write_pan(struct writer *writer, int frame)
{
    const struct timeline *timeline = &writer->program->timeline;
    const struct view from = camera_view(&timeline->camera, int_max(0, frame - 1));
    const struct view to = camera_view(&timeline->camera, frame);
    const struct view speed = {to.x - from.x, to.y - from.y};
    const bool rejoins = timeline->scrolls && frame == timeline->loop_start;
    if (speed.x == writer->speed.x && speed.y == writer->speed.y && !rejoins)
        return;
    writer->speed = speed;
    STRAND_ADD(writer->script, EVENT_PAN, speed.x * PAN_UNITS, speed.y * PAN_UNITS);
    end_event(writer, writer->layout->player->timing.pan);
}

static void write_frame(struct writer *writer, int frame)
{
    const struct program *program = writer->program;
    const struct motion *motion = &program->motion;
    const struct chime *chime = &program->chimes[frame];
    writer->cycles = 0;
    while (writer->next_launch < motion->launch_count &&
           motion->launches[writer->next_launch].start == frame)
        write_launch(writer, &motion->launches[writer->next_launch++]);
    write_pan(writer, frame);
    if (chime->volume > 0) {
        STRAND_ADD(writer->script, EVENT_SOUND, WORD_BYTES(chime->period), chime->volume);
        end_event(writer, writer->layout->player->timing.sound);
    }
}

/* Frames on which the player reads the script even if nothing happens. */
static bool is_milestone(const struct timeline *timeline, int frame)
{
    return frame % LONGEST_REST == 0 || frame == timeline->loop_start;
}

int *events_cycles(const struct program *program, const struct layout *layout)
{
    const struct timeline *timeline = &program->timeline;
    const struct timing *timing = &layout->player->timing;
    struct strand script = {.kind = STRAND_SCRIPT};
    struct writer writer = {.program = program, .layout = layout, .script = &script};
    int *cycles = NEW_ARRAY(int, timeline->frames);
    for (int frame = 0; frame < timeline->frames; frame++) {
        write_frame(&writer, frame);
        /* Where the script is cut depends on the pace, which depends on this; so allow for it. */
        const int jumps =
            1 + (int)script.bytes.size / BYTES_A_JUMP + 2 * (frame == timeline->loop_start);
        if (script.count > 0 || is_milestone(timeline, frame))
            cycles[frame] = timing->events + writer.cycles + jumps * timing->jump;
        strand_free(&script);
    }
    return cycles;
}

/* Ends the last frame with events, on a rest of one frame. Returns where that byte is. */
static size_t write_rest(struct strand *script)
{
    STRAND_ADD(script, -1);
    strand_end_atom(script);
    return script->bytes.size - 1;
}

void events_place(const struct program *program, struct layout *layout)
{
    const struct timeline *timeline = &program->timeline;
    struct strand *script = &layout->script;
    struct writer writer = {.program = program, .layout = layout, .script = script};
    size_t rest = 0;
    int loop_atom = 0;
    for (int frame = 0; frame < timeline->frames; frame++) {
        const int first_atom = script->count;
        loop_atom = frame == timeline->loop_start ? first_atom : loop_atom;
        write_frame(&writer, frame);
        if (!layout->pace.shown[frame]) {
            STRAND_ADD(script, EVENT_SKIP);
            strand_end_atom(script);
        }
        if (script->count > first_atom || is_milestone(timeline, frame))
            rest = write_rest(script);
        else
            script->bytes.data[rest]--;
    }
    STRAND_ADD(script, EVENT_JUMP, 0, WORD_BYTES(0));
    strand_end_atom(script);
    ram_place(&layout->ram, script);
    if (layout->ram.missing > 0)
        return;

    const struct far_address loop = script->atoms[loop_atom].at;
    const uint8_t jump[] = {EVENT_JUMP, (uint8_t)loop.block, (uint8_t)(loop.address >> 8),
                            (uint8_t)loop.address};
    ram_patch(&layout->ram, script->atoms[script->count - 1].at, jump, sizeof jump);
}
