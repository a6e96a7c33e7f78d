#include "shuffle/sync/beat_task.h"

#include "lib/base/memory.h"

void timed_shots_add(struct timed_shots *list, struct timed_shot item)
{
    const bool is_full = (list->count & (list->count - 1)) == 0; /* it grows by powers of two */
    if (is_full)
        list->items = memory_resize(list->items, 2 * (size_t)list->count + 1, sizeof item);
    int at = list->count++;
    for (; at > 0 && list->items[at - 1].start > item.start; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = item;
}
