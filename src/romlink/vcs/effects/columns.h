/* The two forms in which effects.asm takes its data: a byte for each step, and a list of pointers.
 */
#ifndef ROMLINK_VCS_COLUMNS_H
#define ROMLINK_VCS_COLUMNS_H

#include "romlink/vcs/link/module.h"

#define EFFECTS_PURPOSE "effects"

/* The steps that are linked. A part that another follows needs none for after its end. */
int column_height(const struct module_job *job);

/* Where the code that aims the layers' pointers lies. The full kernel has no room to spare. */
enum table_home layers_home(const struct module_job *job);

/* Defines NAME as a table, or as a constant if the bytes are all alike. NAMEVaries says which. */
void link_column(const struct module_job *job, const char *name, const uint8_t *values,
                 enum table_home home);

/* The tables NAMELows and NAMEHighs, and NAME0 and so on that they point into. */
struct pointer_list {
    struct linkage *linkage;
    const char *name;
    int first_table, count;
    struct run_place {
        int table, offset, bias;
    } places[PAGE_BYTES];
};

/* Add no other table until the list is finished. */
void pointer_list_start(struct pointer_list *list, struct linkage *linkage, const char *name);

/* Stores a run of bytes within a page, over those that are there already if they are alike. */
struct run_place pointer_list_store(struct pointer_list *list, const uint8_t *run, int size);

/* NAMEHighs is left out if all the runs lie in NAME0. NAMEIsPaged says whether it is there. */
void pointer_list_finish(struct pointer_list *list, enum table_home home);

/* Defines the constant whose name is `name` and then `ending`. */
void define_named(struct linkage *linkage, const char *name, const char *ending, int value);

#endif
