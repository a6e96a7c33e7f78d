#include "romlink/vcs/image/bank_dealing.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"

/* Items that go to one bank: a part's kernel, a far module, or a table with its part's reader. */
struct item_group {
    struct rom_item **members;
    int count, size;
    bool is_data;
};

struct bank_dealer {
    const struct bank_limits *limits;
    bool *holds; /* by kind and bank */
    int loads[MOST_BANKS];
};

static bool is_beside_kernel(const struct rom_item *item)
{
    return item->home == HOME_KERNEL || item->home == HOME_READER;
}

bool items_belong_together(const struct rom_item *a, const struct rom_item *b)
{
    return a->part == b->part &&
           ((is_beside_kernel(a) && is_beside_kernel(b)) ||
            (a->home == HOME_FAR && b->home == HOME_FAR && a->module == b->module));
}

static void add_member(struct item_group *group, struct rom_item *item)
{
    group->members =
        memory_resize(group->members, (size_t)group->count + 1, sizeof *group->members);
    group->members[group->count++] = item;
    group->size += item->size;
}

static int compare_groups(const void *left, const void *right)
{
    const struct item_group *a = left, *b = right;
    return a->is_data != b->is_data ? a->is_data - b->is_data
           : a->size != b->size     ? b->size - a->size
                                    : (int)(a->members[0] - b->members[0]);
}

/* In the order of dealing. Returns how many. A part's reader is listed before its tables. */
static int list_groups(struct rom_items *items, struct item_group *groups)
{
    struct rom_item *reader = NULL;
    int count = 0;
    for (struct rom_item *item = items->all; item < items->end; item++) {
        if (item->home == HOME_EVERY_BANK)
            continue;
        reader = item->home == HOME_READER ? item : reader;
        int i = item->home == HOME_ANYWHERE ? count : 0;
        while (i < count && !items_belong_together(groups[i].members[0], item))
            i++;
        count = int_max(count, i + 1);
        add_member(&groups[i], item);
        groups[i].is_data = item->home == HOME_ANYWHERE;
        if (groups[i].is_data && reader)
            add_member(&groups[i], reader);
    }
    qsort(groups, (size_t)count, sizeof *groups, compare_groups);
    return count;
}

static bool *holding(const struct bank_dealer *dealer, int bank, const struct rom_item *item)
{
    return &dealer->holds[item->kind * MOST_BANKS + bank];
}

static void hold(struct bank_dealer *dealer, int bank, const struct rom_item *item)
{
    dealer->loads[bank] += *holding(dealer, bank, item) ? 0 : item->size;
    *holding(dealer, bank, item) = true;
}

/* Lower is better: first by what would not fit, then by the bytes added, then by the load. */
static int64_t rate_bank(const struct bank_dealer *dealer, const struct item_group *group, int bank)
{
    enum { STEP = 1 << 21 };
    int added = 0, load = dealer->loads[bank];
    for (int i = 0; i < group->count; i++)
        added += *holding(dealer, bank, group->members[i]) ? 0 : group->members[i]->size;
    int64_t excess = added ? int_clamp(load + added - dealer->limits->bytes[bank], 0, STEP / 2) : 0;
    /* Data fills up the banks that have its reader, and takes the reader to the emptiest other. */
    bool spreads = group->is_data ? added > group->members[0]->size : dealer->limits->spreads;
    return (excess * STEP + added) * STEP + (spreads ? load : STEP / 2 - load);
}

static void deal_group(struct bank_dealer *dealer, const struct item_group *group)
{
    int best = 0;
    for (int bank = 1; bank < dealer->limits->banks; bank++)
        if (rate_bank(dealer, group, bank) < rate_bank(dealer, group, best))
            best = bank;
    for (int i = 0; i < group->count; i++) {
        hold(dealer, best, group->members[i]);
        if (group->members[i]->home != HOME_READER)
            group->members[i]->bank = best;
    }
}

static unsigned banks_holding(const struct bank_dealer *dealer, const struct rom_item *item)
{
    unsigned banks = 0;
    for (int bank = 0; bank < dealer->limits->banks; bank++)
        banks |= (unsigned)*holding(dealer, bank, item) << bank;
    return banks;
}

bool deal_items(struct rom_items *items, const struct bank_limits *limits)
{
    struct bank_dealer dealer = {limits, .holds = NEW_ARRAY(bool, MOST_BANKS * items->kind_count)};
    struct item_group *groups = NEW_ARRAY(struct item_group, items->end - items->all);
    for (const struct rom_item *item = items->all; item < items->end; item++)
        for (int bank = 0; item->home == HOME_EVERY_BANK && bank < limits->banks; bank++)
            hold(&dealer, bank, item);
    for (int i = 0, count = list_groups(items, groups); i < count; i++) {
        deal_group(&dealer, &groups[i]);
        free(groups[i].members);
    }
    for (struct rom_item *item = items->all; item < items->end; item++)
        if (item->home == HOME_READER)
            item->stub_banks = banks_holding(&dealer, item);
    bool fits = true;
    for (int bank = 0; bank < limits->banks; bank++)
        fits = fits && dealer.loads[bank] <= limits->bytes[bank];
    free(groups);
    free(dealer.holds);
    return fits;
}
