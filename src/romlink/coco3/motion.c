#include "romlink/coco3/motion.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

enum {
    LONGEST_STEP = BLOCK_BYTES / 2, /* so that it moves a window by one block at most */
    LONGEST_LAUNCH = 255,
    UNSEEN = -1,
    MOST_REPAIRS_PERCENT = 50, /* tiles to repair, for every hundred beats */
    ALWAYS_SAVE_PERCENT = 75,
};

struct builder {
    struct motion *motion;
    const struct show *show;
    const struct scenery *scenery;
    const struct planes *planes;
    int **beat_of; /* for each copy of each segment that is seen: each frame's beat, or UNSEEN */
};

static struct patch find_damage(const struct scenery *scenery, const struct sprite *sprite,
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
        return (struct patch){0};
    return (struct patch){tiles.left, tiles.top, tiles.right - tiles.left,
                          tiles.bottom - tiles.top};
}

/* Returns -1 if the step can have no code. */
static int step_code(struct motion *motion, int step)
{
    for (int code = 0; code < motion->step_count; code++)
        if (motion->steps[code] == step)
            return code;
    if (abs(step) > LONGEST_STEP || motion->step_count == STEP_CODES)
        return -1;
    motion->steps[motion->step_count] = step;
    return motion->step_count++;
}

int pose_number(const struct motion *motion, struct pose_kind kind)
{
    return (2 * kind.frame + kind.parity) << motion->has_clear | kind.is_clear;
}

struct pose_kind pose_kind_of(const struct motion *motion, int number)
{
    const int picture = number >> motion->has_clear;
    return (struct pose_kind){picture / 2, picture % 2, number & motion->has_clear};
}

static int add_beat(const struct builder *builder, const struct segment *segment, int age, int copy,
                    bool follows)
{
    struct motion *motion = builder->motion;
    struct placement at = copy_placement(builder->show, segment, age, copy);
    at.x -= builder->scenery->corner.x;
    at.y -= builder->scenery->corner.y;
    motion->beats[motion->beat_count] = (struct beat){
        .address = planes_address(builder->planes, at.x, at.y),
        .pose = pose_number(motion, (struct pose_kind){at.frame, floor_mod(at.x, 2), false}),
        .leads = !follows,
        .damage = find_damage(builder->scenery, &builder->show->sprites[segment->body], at),
    };
    return motion->beat_count++;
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
static void choose_poses(struct motion *motion, const struct show *show)
{
    int64_t tiles = 0, damaging = 0;
    struct beat *end = motion->beats + motion->beat_count;
    for (const struct beat *beat = motion->beats; beat < end; beat++) {
        tiles += beat->damage.columns * beat->damage.rows;
        damaging += beat->damage.columns > 0;
    }
    const struct motion plain = *motion;
    motion->saves = 100 * tiles > (int64_t)MOST_REPAIRS_PERCENT * motion->beat_count;
    motion->has_clear = motion->saves
                            ? 100 * damaging <= (int64_t)ALWAYS_SAVE_PERCENT * motion->beat_count
                            : has_room_for_clear(show);
    for (struct beat *beat = motion->beats; beat < end; beat++) {
        struct pose_kind kind = pose_kind_of(&plain, beat->pose);
        kind.is_clear = motion->has_clear && beat->damage.columns == 0 && !beat->is_crowded;
        beat->pose = pose_number(motion, kind);
        if (motion->saves)
            beat->damage = (struct patch){0};
    }
}

static void choose_steps(struct motion *motion)
{
    for (struct beat *beat = motion->beats; beat < motion->beats + motion->beat_count; beat++) {
        const bool follows = !beat->leads && beat->pose / PAGE_POSES == beat[-1].pose / PAGE_POSES;
        const int code = follows ? step_code(motion, beat->address - beat[-1].address) : -1;
        beat->leads = code < 0;
        beat->step = int_max(code, 0);
    }
}

static int **beats_slot(const struct builder *builder, int entry, int copy)
{
    const int segment = builder->show->script.entries[entry].segment;
    return &builder->beat_of[segment * BODY_COPIES + copy];
}

/* Gives each frame that is seen beat 0 for now, and returns how many there are. */
static int mark_seen(const struct builder *builder, const struct sighting *sighting)
{
    const struct show *show = builder->show;
    int **beats = beats_slot(builder, sighting->entry, sighting->copy), marked = 0;
    if (!*beats) {
        const int length = show->segments[show->script.entries[sighting->entry].segment].length;
        *beats = NEW_ARRAY(int, length);
        for (int age = 0; age < length; age++)
            (*beats)[age] = UNSEEN;
    }
    for (int age = sighting->age; age < sighting->age + sighting->length; age++) {
        marked += (*beats)[age] == UNSEEN;
        (*beats)[age] = 0;
    }
    return marked;
}

static void add_beats(const struct builder *builder)
{
    for (int i = 0; i < builder->show->segment_count * BODY_COPIES; i++) {
        const struct segment *segment = &builder->show->segments[i / BODY_COPIES];
        int *beats = builder->beat_of[i];
        for (int age = 0; beats && age < segment->length; age++)
            if (beats[age] != UNSEEN)
                beats[age] = add_beat(builder, segment, age, i % BODY_COPIES,
                                      age > 0 && beats[age - 1] != UNSEEN);
    }
}

static void mark_crowded(const struct builder *builder, const struct buffer *contacts)
{
    const struct contact *list = (const void *)contacts->data;
    for (size_t i = 0; i < contacts->size / sizeof *list; i++) {
        const int *beats = *beats_slot(builder, list[i].entry, list[i].copy);
        builder->motion->beats[beats[list[i].age]].is_crowded = true;
    }
}

static void add_launches(const struct builder *builder, const struct sighting *sighting, int frames,
                         struct buffer *launches)
{
    const int first = (*beats_slot(builder, sighting->entry, sighting->copy))[sighting->age];
    for (int done = 0; done < sighting->length && sighting->start + done < frames;) {
        struct launch launch = {sighting->start + done, 0, first + done, sighting->entry};
        do
            launch.length++;
        while (++done < sighting->length && launch.length < LONGEST_LAUNCH &&
               !builder->motion->beats[first + done].leads);
        buffer_add(launches, &launch, sizeof launch);
    }
}

static int by_start(const void *one, const void *other)
{
    const struct launch *a = one, *b = other;
    return a->start != b->start   ? a->start - b->start
           : a->entry != b->entry ? a->entry - b->entry
                                  : a->first_beat - b->first_beat;
}

/* A body stays in the list into the frame after its last. */
static int count_most_listed(const struct motion *motion, int frames)
{
    int *changes = NEW_ARRAY(int, frames + 1), listed = 0, most = 0;
    for (int i = 0; i < motion->launch_count; i++) {
        const struct launch *launch = &motion->launches[i];
        changes[launch->start]++;
        changes[int_min(launch->start + launch->length + 1, frames)]--;
    }
    for (int frame = 0; frame < frames; frame++)
        most = int_max(most, listed += changes[frame]);
    free(changes);
    return most;
}

void motion_build(struct motion *motion, const struct show *show, const struct timeline *timeline,
                  const struct sightings *sightings, const struct scenery *scenery,
                  const struct planes *planes)
{
    const int copies = show->segment_count * BODY_COPIES;
    const struct builder builder = {motion, show, scenery, planes, NEW_ARRAY(int *, copies)};
    int seen = 0;
    for (int i = 0; i < sightings->count; i++)
        seen += mark_seen(&builder, &sightings->list[i]);
    *motion = (struct motion){.beats = NEW_ARRAY(struct beat, seen), .step_count = 1};
    add_beats(&builder);
    mark_crowded(&builder, &sightings->contacts);
    choose_poses(motion, show);
    choose_steps(motion);

    struct buffer launches = {0};
    for (int i = 0; i < sightings->count; i++)
        add_launches(&builder, &sightings->list[i], timeline->frames, &launches);
    motion->launches = (void *)launches.data;
    motion->launch_count = (int)(launches.size / sizeof(struct launch));
    if (motion->launch_count > 0)
        qsort(motion->launches, (size_t)motion->launch_count, sizeof(struct launch), by_start);
    motion->most_listed = count_most_listed(motion, timeline->frames);

    for (int i = 0; i < copies; i++)
        free(builder.beat_of[i]);
    free(builder.beat_of);
}

void motion_free(struct motion *motion)
{
    free(motion->beats);
    free(motion->launches);
}

void motion_write(const struct motion *motion, struct strand *strand)
{
    for (int i = 0; i < motion->beat_count; i++) {
        const struct beat *beat = &motion->beats[i];
        const struct patch *patch = &beat->damage;
        if (patch->columns > 0)
            STRAND_ADD(strand, MOTION_REPAIR, patch->rows << 4 | patch->columns, patch->column,
                       patch->row);
        STRAND_ADD(strand, beat->step, beat->pose % PAGE_POSES * 2);
        strand_end_atom(strand);
    }
}

int motion_address_before(const struct motion *motion, int beat)
{
    return motion->beats[beat].address - motion->steps[motion->beats[beat].step];
}
