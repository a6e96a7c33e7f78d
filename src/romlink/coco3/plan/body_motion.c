#include "romlink/coco3/plan/body_motion.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    LONGEST_STEP = BLOCK_BYTES / 2, /* so that it moves a window by one block at most */
    WIDEST_STEP = 63,               /* bytes, so that its pixels fit in the loader's signed byte */
    UNSEEN = -1,
    MOST_REPAIRS_PERCENT = 50, /* tiles to repair, for every hundred frames */
    ALWAYS_SAVE_PERCENT = 75,
};

struct motion_builder {
    struct body_motion *motion;
    const struct show *show;
    const struct scenery *scenery;
    const struct planes *planes;
    /* For each copy of each segment that is seen: each frame's index in the motion, or UNSEEN. */
    int **frame_of;
};

static struct tile_rect find_damage(const struct scenery *scenery, const struct sprite *sprite,
                                    struct placement at)
{
    const struct extent *lit = &sprite->extents[at.frame];
    struct extent tiles = {MOST_MAP_SIDE, MOST_MAP_SIDE, 0, 0};
    for (int y = at.y + lit->top; y < at.y + lit->bottom; y++)
        for (int x = at.x + lit->left; x < at.x + lit->right; x++)
            if (sprite_pixel(sprite, at.frame, x - at.x, y - at.y) != PIXEL_CLEAR &&
                scenery_marks(scenery, x, y))
                tiles = (struct extent){int_min(tiles.left, x / TILE_SIDE),
                                        int_min(tiles.top, y / TILE_SIDE),
                                        int_max(tiles.right, x / TILE_SIDE + 1),
                                        int_max(tiles.bottom, y / TILE_SIDE + 1)};
    if (tiles.right == 0)
        return (struct tile_rect){0};
    return (struct tile_rect){tiles.left, tiles.top, tiles.right - tiles.left,
                              tiles.bottom - tiles.top};
}

/* Returns -1 if the step can have no code. */
static int step_code(struct body_motion *motion, int step)
{
    for (int code = 0; code < motion->step_count; code++)
        if (motion->steps[code] == step)
            return code;
    if (abs(step) > LONGEST_STEP || abs(wrapped_difference(step, 0, LINE_BYTES)) > WIDEST_STEP ||
        motion->step_count == STEP_CODES)
        return -1;
    motion->steps[motion->step_count] = step;
    return motion->step_count++;
}

int pose_number(const struct body_motion *motion, struct pose_kind kind)
{
    return (2 * kind.frame + kind.parity) << motion->has_clear | kind.is_clear;
}

struct pose_kind pose_kind_of(const struct body_motion *motion, int number)
{
    const int picture = number >> motion->has_clear;
    return (struct pose_kind){picture / 2, picture % 2, number & motion->has_clear};
}

static int add_frame(const struct motion_builder *builder, const struct segment *segment, int age,
                     int copy, bool follows)
{
    struct body_motion *motion = builder->motion;
    struct placement at = copy_placement(builder->show, segment, age, copy);
    at.x -= builder->scenery->corner.x;
    at.y -= builder->scenery->corner.y;
    motion->frames[motion->frame_count] = (struct body_frame){
        .address = planes_address(builder->planes, at.x, at.y),
        .pose = pose_number(motion, (struct pose_kind){at.frame, floor_mod(at.x, 2), false}),
        .angles = builder->show->sprites[segment->body].frame_count,
        .needs_launch = !follows,
        .damage = find_damage(builder->scenery, &builder->show->sprites[segment->body], at),
    };
    return motion->frame_count++;
}

/* Twice the poses must not make bodies cross more pages, since each crossing takes a launch. */
static bool has_room_for_clear(const struct show *show)
{
    for (int body = 0; body < show->scene.body_count; body++)
        if (2 * 2 * show->sprites[body].frame_count > PAGE_POSES)
            return false;
    return true;
}

/* Saving costs about what repairing one tile does, but takes a second set of routines. */
static void choose_poses(struct body_motion *motion, const struct show *show)
{
    int64_t tiles = 0, damaging = 0;
    struct body_frame *end = motion->frames + motion->frame_count;
    for (const struct body_frame *now = motion->frames; now < end; now++) {
        tiles += now->damage.columns * now->damage.rows;
        damaging += now->damage.columns > 0;
    }
    const struct body_motion plain = *motion;
    motion->saves = 100 * tiles > (int64_t)MOST_REPAIRS_PERCENT * motion->frame_count;
    motion->has_clear = motion->saves
                            ? 100 * damaging <= (int64_t)ALWAYS_SAVE_PERCENT * motion->frame_count
                            : has_room_for_clear(show);
    for (struct body_frame *now = motion->frames; now < end; now++) {
        struct pose_kind kind = pose_kind_of(&plain, now->pose);
        kind.is_clear = motion->has_clear && now->damage.columns == 0 && !now->shares_byte;
        now->pose = pose_number(motion, kind);
        if (motion->saves)
            now->damage = (struct tile_rect){0};
    }
}

static void choose_steps(struct body_motion *motion)
{
    for (struct body_frame *now = motion->frames; now < motion->frames + motion->frame_count;
         now++) {
        const bool follows =
            !now->needs_launch && now->pose / PAGE_POSES == now[-1].pose / PAGE_POSES;
        const int code = follows ? step_code(motion, now->address - now[-1].address) : -1;
        now->needs_launch = code < 0;
        now->step = int_max(code, 0);
    }
}

static int **frames_slot(const struct motion_builder *builder, int entry, int copy)
{
    const int segment = builder->show->script.entries[entry].segment;
    return &builder->frame_of[segment * BODY_COPIES + copy];
}

/* Gives each frame that is seen index 0 for now, and returns how many there are. */
static int mark_seen(const struct motion_builder *builder, const struct appearance *appearance)
{
    const struct show *show = builder->show;
    int **frames = frames_slot(builder, appearance->entry, appearance->copy), marked = 0;
    if (!*frames) {
        const int length = show->segments[show->script.entries[appearance->entry].segment].length;
        *frames = NEW_ARRAY(int, length);
        for (int age = 0; age < length; age++)
            (*frames)[age] = UNSEEN;
    }
    for (int age = appearance->age; age < appearance->age + appearance->length; age++) {
        marked += (*frames)[age] == UNSEEN;
        (*frames)[age] = 0;
    }
    return marked;
}

static void add_frames(const struct motion_builder *builder)
{
    for (int i = 0; i < builder->show->segment_count * BODY_COPIES; i++) {
        const struct segment *segment = &builder->show->segments[i / BODY_COPIES];
        int *frames = builder->frame_of[i];
        for (int age = 0; frames && age < segment->length; age++)
            if (frames[age] != UNSEEN)
                frames[age] = add_frame(builder, segment, age, i % BODY_COPIES,
                                        age > 0 && frames[age - 1] != UNSEEN);
    }
}

static void mark_crowded(const struct motion_builder *builder, const struct buffer *shared_bytes)
{
    const struct shared_byte *list = (const void *)shared_bytes->data;
    for (size_t i = 0; i < shared_bytes->size / sizeof *list; i++) {
        const int *frames = *frames_slot(builder, list[i].entry, list[i].copy);
        builder->motion->frames[frames[list[i].age]].shares_byte = true;
    }
}

static void add_launches(const struct motion_builder *builder, const struct appearance *appearance,
                         int frames, struct buffer *launches)
{
    const int first = (*frames_slot(builder, appearance->entry, appearance->copy))[appearance->age];
    for (int done = 0; done < appearance->length && appearance->start + done < frames;) {
        struct body_launch launch = {appearance->start + done, 0, first + done, appearance->entry,
                                     appearance->start - appearance->age};
        do
            launch.length++;
        while (++done < appearance->length && launch.length < LONGEST_LAUNCH &&
               !builder->motion->frames[first + done].needs_launch);
        buffer_add(launches, &launch, sizeof launch);
    }
}

static int by_start(const void *one, const void *other)
{
    const struct body_launch *a = one, *b = other;
    return a->start != b->start   ? a->start - b->start
           : a->entry != b->entry ? a->entry - b->entry
                                  : a->first_frame - b->first_frame;
}

/* A body stays in the list into the frame after its last. */
static int count_most_listed(const struct body_motion *motion, int frames)
{
    int *changes = NEW_ARRAY(int, frames + 1), listed = 0, most = 0;
    for (int i = 0; i < motion->launch_count; i++) {
        const struct body_launch *launch = &motion->launches[i];
        changes[launch->start]++;
        changes[int_min(launch->start + launch->length + 1, frames)]--;
    }
    for (int frame = 0; frame < frames; frame++)
        most = int_max(most, listed += changes[frame]);
    free(changes);
    return most;
}

void motion_build(struct body_motion *motion, const struct show *show,
                  const struct play_span *play_span, const struct visibility *visibility,
                  const struct scenery *scenery, const struct planes *planes)
{
    const int copies = show->segment_count * BODY_COPIES;
    const struct motion_builder builder = {motion, show, scenery, planes, NEW_ARRAY(int *, copies)};
    int seen = 0;
    for (int i = 0; i < visibility->count; i++)
        seen += mark_seen(&builder, &visibility->list[i]);
    *motion = (struct body_motion){.frames = NEW_ARRAY(struct body_frame, seen), .step_count = 1};
    add_frames(&builder);
    mark_crowded(&builder, &visibility->shared_bytes);
    choose_poses(motion, show);
    choose_steps(motion);

    struct buffer launches = {0};
    for (int i = 0; i < visibility->count; i++)
        add_launches(&builder, &visibility->list[i], play_span->frames, &launches);
    motion->launches = (void *)launches.data;
    motion->launch_count = (int)(launches.size / sizeof(struct body_launch));
    if (motion->launch_count > 0)
        qsort(motion->launches, (size_t)motion->launch_count, sizeof(struct body_launch), by_start);
    motion->most_listed = count_most_listed(motion, play_span->frames);

    for (int i = 0; i < copies; i++)
        free(builder.frame_of[i]);
    free(builder.frame_of);
}

void motion_free(struct body_motion *motion)
{
    free(motion->frames);
    free(motion->launches);
}

void motion_write(const struct body_motion *motion, struct stream *stream)
{
    for (int i = 0; i < motion->frame_count; i++) {
        const struct body_frame *now = &motion->frames[i];
        const struct tile_rect *rect = &now->damage;
        if (rect->columns > 0)
            STREAM_ADD(stream, MOTION_REPAIR, rect->rows << 4 | rect->columns, rect->column,
                       rect->row);
        STREAM_ADD(stream, now->step, now->pose % PAGE_POSES * 2);
        stream_end_record(stream);
    }
}

int motion_address_before(const struct body_motion *motion, int index)
{
    return motion->frames[index].address - motion->steps[motion->frames[index].step];
}
