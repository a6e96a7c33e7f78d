#include "romlink/coco3/packing/packed_motion.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "romlink/coco3/packing/exact_arcs.h"

/* In the order of the loader's table. The common ones come first, since they take fewer bits. */
enum unpack_command { DO_MASKED, DO_CLEAR, DO_REPAIR, DO_NEXT_LINE, DO_ANGLES, DO_JUMP, DO_END };

/* How many bits the small values of each kind of number take. */
enum { TINY = 0, SMALL = 1, WAIT = 3, LENGTH = 4, BYTE = 7 };
enum { LONGEST_WAIT = 255 };

struct bit_writer {
    struct buffer *bytes;
    int free_bits; /* in the last byte */
};

static void put_bits(struct bit_writer *writer, int value, int count)
{
    while (count-- > 0) {
        if (writer->free_bits == 0) {
            buffer_add_byte(writer->bytes, 0);
            writer->free_bits = 8;
        }
        writer->free_bits--;
        writer->bytes->data[writer->bytes->size - 1] |= (value >> count & 1) << writer->free_bits;
    }
}

/* An Exp-Golomb code: `order` bits, then a 1 before each further bit, then a 0. */
static void put_number(struct bit_writer *writer, int value, int order)
{
    const int code = value + (1 << order);
    int further = 0;
    while (code >> (order + further + 1))
        further++;
    put_bits(writer, code >> further, order);
    while (further-- > 0)
        put_bits(writer, 2 | (code >> further & 1), 2);
    put_bits(writer, 0, 1);
}

/* Modulo 256. */
static void put_signed(struct bit_writer *writer, int value)
{
    value = wrapped_difference(value, 0, 256);
    put_number(writer, value < 0 ? -2 * value - 1 : 2 * value, SMALL);
}

static void put_fraction(struct bit_writer *writer, int value, int bits)
{
    put_bits(writer, floor_mod(value, ARC_ONE) / (ARC_ONE >> bits), bits);
}

static void put_arc(struct bit_writer *writer, const struct exact_arc *arc, bool may_accelerate)
{
    put_number(writer, arc->length - 1, LENGTH);
    put_signed(writer, (int)floor_div(arc->speed, ARC_ONE));
    put_fraction(writer, arc->speed, exact_arc_speed_bits(arc->length));
    put_fraction(writer, arc->phase, exact_arc_phase_bits(arc->length));
    put_bits(writer, arc->accelerates, may_accelerate);
}

static int move_along(const struct body_motion *motion, int index, enum motion_axis axis)
{
    const struct body_frame *now = &motion->frames[index];
    const struct pose_kind pose = pose_kind_of(motion, now->pose);
    const struct pose_kind before = pose_kind_of(motion, index > 0 ? now[-1].pose : 0);
    const int step = motion->steps[now->step], across = wrapped_difference(step, 0, LINE_BYTES);
    if (axis == AXIS_ACROSS)
        return 2 * across + pose.parity - before.parity;
    if (axis == AXIS_DOWN)
        return (step - across) / LINE_BYTES;
    const bool continues = index > 0 && now[-1].angles == now->angles;
    return wrapped_difference(pose.frame, continues ? before.frame : 0, now->angles);
}

static int gravity_per_frame(const struct scene *scene)
{
    const int64_t rate = scene->field.frames_per_1000_seconds;
    const int64_t gravity = round_div(scaled(scene->gravity, ARC_ONE) * 1000 * 1000, rate * rate);
    return gravity > 0 && gravity < ARC_ONE ? (int)gravity : 0;
}

void motion_arcs_fit(struct motion_arcs *arcs, const struct body_motion *motion,
                     const struct scene *scene)
{
    *arcs = (struct motion_arcs){.gravity = gravity_per_frame(scene)};
    int *moves = NEW_ARRAY(int, motion->frame_count);
    for (enum motion_axis axis = 0; axis < MOTION_AXES; axis++) {
        for (int i = 0; i < motion->frame_count; i++)
            moves[i] = move_along(motion, i, axis);
        exact_arcs_fit(moves, motion->frame_count, axis == AXIS_DOWN ? arcs->gravity : 0,
                       &arcs->axes[axis]);
    }
    free(moves);
}

void motion_arcs_free(struct motion_arcs *arcs)
{
    for (int axis = 0; axis < MOTION_AXES; axis++)
        buffer_free(&arcs->axes[axis]);
}

struct motion_packer {
    struct bit_writer bits;
    const struct body_motion *motion;
    const struct stream *placed;
    const struct ram *ram;
    struct tile_rect repaired; /* the last that was written */
};

static enum unpack_command erase_command(const struct body_motion *motion, int index)
{
    const struct body_frame *now = &motion->frames[index];
    return now->damage.columns > 0                    ? DO_REPAIR
           : pose_kind_of(motion, now->pose).is_clear ? DO_CLEAR
                                                      : DO_MASKED;
}

static bool is_on_next_line(const struct motion_packer *packer, int index)
{
    const struct record *record = &packer->placed->records[index];
    const int line = record[-1].at.address / LINE_BYTES + 1;
    const int size = record[-1].end - (index > 1 ? record[-2].end : 0);
    return record->at.block == record[-1].at.block &&
           record->at.address == line * LINE_BYTES + packer->ram->screen_columns &&
           record[-1].at.address + size < line * LINE_BYTES;
}

/* The commands that come before a frame, as a bit for each. */
static int commands_at(const struct motion_packer *packer, int index)
{
    const struct body_motion *motion = packer->motion;
    if (index == motion->frame_count)
        return 1 << DO_END;
    const struct body_frame *now = &motion->frames[index];
    const enum unpack_command erase = erase_command(motion, index);
    if (index == 0)
        return 1 << erase | 1 << DO_ANGLES | 1 << DO_JUMP;
    int commands = (now->angles != now[-1].angles) << DO_ANGLES;
    if (erase != erase_command(motion, index - 1) ||
        memcmp(&now->damage, &now[-1].damage, sizeof now->damage) != 0)
        commands |= 1 << erase;
    if (packer->placed->records[index].follows_jump)
        commands |= 1 << (is_on_next_line(packer, index) ? DO_NEXT_LINE : DO_JUMP);
    return commands;
}

static void put_command(struct motion_packer *packer, enum unpack_command command, int index)
{
    struct bit_writer *bits = &packer->bits;
    put_number(bits, command, SMALL);
    if (command == DO_REPAIR) {
        const struct tile_rect damage = packer->motion->frames[index].damage;
        put_number(bits, damage.rows - 1, TINY);
        put_number(bits, damage.columns - 1, TINY);
        put_signed(bits, damage.column - packer->repaired.column);
        put_signed(bits, damage.row - packer->repaired.row);
        packer->repaired = damage;
    } else if (command == DO_ANGLES) {
        put_number(bits, packer->motion->frames[index].angles % 256, BYTE);
    } else if (command == DO_JUMP) {
        const struct far_address at = packer->placed->records[index].at;
        put_number(bits, at.block, BYTE);
        put_number(bits, at.address >> 8, BYTE);
        put_number(bits, at.address & 0xFF, BYTE);
    }
}

/* Each command is followed by the frames until the next. Returns the frame of that one. */
static int put_commands(struct motion_packer *packer, int index)
{
    int commands = commands_at(packer, index), next = index + 1;
    if (!commands) /* the wait was too long for one number */
        commands = 1 << erase_command(packer->motion, index);
    while (next - index < LONGEST_WAIT && !commands_at(packer, next))
        next++;
    for (enum unpack_command command = 0; commands; command++, commands >>= 1)
        if (commands & 1) {
            put_command(packer, command, index);
            put_number(&packer->bits, commands > 1 ? 0 : next - index, WAIT);
        }
    return next;
}

void motion_pack(const struct body_motion *motion, const struct motion_arcs *arcs,
                 const struct stream *placed, const struct ram *ram, struct buffer *packed)
{
    struct motion_packer packer = {{packed, 0}, motion, placed, ram, {0}};
    int next_command = 0, next_arc[MOTION_AXES] = {0}, arcs_done[MOTION_AXES] = {0};
    for (int index = 0; index < motion->frame_count; index++) {
        if (index == next_command)
            next_command = put_commands(&packer, index);
        for (enum motion_axis axis = 0; axis < MOTION_AXES; axis++)
            if (index == next_arc[axis]) {
                const struct exact_arc *list = (const void *)arcs->axes[axis].data;
                const struct exact_arc *arc = &list[arcs_done[axis]++];
                put_arc(&packer.bits, arc, axis == AXIS_DOWN);
                next_arc[axis] += arc->length;
            }
    }
    put_command(&packer, DO_END, motion->frame_count);
}
