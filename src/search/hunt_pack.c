#include <stdlib.h>

#include "common/memory.h"
#include "common/pool.h"
#include "quantize/quantize.h"
#include "romlink/romlink.h"
#include "search/hunt.h"

struct packing {
    struct hunt *hunt;
    int *list;
    int count;
};

/* What a worker sends. The frames, the hits and the packed form follow. */
struct parcel {
    int bytes, first_frame, length, hit_count, packed_size;
};

static void pack_one(void *context, int index, struct buffer *result)
{
    const struct packing *packing = context;
    const struct show *show = packing->hunt->show;
    const struct fall *fall = &packing->hunt->candidates[packing->list[index]].fall;
    struct segment segment = {0};
    quantize_fall(&show->scene, &show->sprites[fall->body], fall, &segment);
    const struct parcel parcel = {cartridge_segment_cost(show, &segment), segment.first_frame,
                                  segment.length, segment.hit_count, (int)segment.packed.size};
    buffer_add(result, &parcel, sizeof parcel);
    buffer_add(result, segment.frames, segment.length * sizeof *segment.frames);
    buffer_add(result, segment.hits, segment.hit_count * sizeof *segment.hits);
    buffer_add(result, segment.packed.data, segment.packed.size);
    segment_free(&segment);
}

static bool collect_one(void *context, int index, const void *result, size_t size)
{
    const struct packing *packing = context;
    struct candidate *candidate = &packing->hunt->candidates[packing->list[index]];
    const struct parcel *parcel = result;
    const struct placement *frames = (const void *)(parcel + 1);
    const struct hit *hits = (const void *)(frames + parcel->length);
    (void)size;
    candidate->bytes = parcel->bytes;
    candidate->segment = (struct segment){
        .body = candidate->throw.body,
        .first_frame = parcel->first_frame,
        .frames = memory_copy(frames, parcel->length, sizeof *frames),
        .length = parcel->length,
        .hits = memory_copy(hits, parcel->hit_count, sizeof *hits),
        .hit_count = parcel->hit_count,
    };
    buffer_add(&candidate->segment.packed, hits + parcel->hit_count, parcel->packed_size);
    diag_progress(packing->hunt->diag, "packing falls", index + 1, packing->count);
    return true;
}

bool hunt_pack(struct hunt *hunt, const int *list, int count)
{
    struct packing packing = {hunt, NEW_ARRAY(int, count), 0};
    for (int i = 0; i < count; i++)
        if (hunt->candidates[list[i]].segment.length == 0)
            packing.list[packing.count++] = list[i];
    const struct pool_work work = {packing.count, hunt->jobs, &packing, pack_one, collect_one};
    const bool ok = pool_run(&work, hunt->diag);
    free(packing.list);
    return ok;
}
