#include "romlink/vcs/export/export.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "romlink/vcs/export/costs.h"
#include "romlink/vcs/export/cpu.h"
#include "romlink/vcs/export/export_code.h"
#include "romlink/vcs/export/folder.h"
#include "romlink/vcs/image/key_search.h"
#include "romlink/vcs/report/overflow.h"
#include "romlink/vcs/shots/shot_part.h"

enum { LONGEST_EXPORT_FRAMES = 0xFFFF, BYTES_PER_LINE = 16, RAM_BYTES = 128 };

struct export_job {
    struct folder folder;
    const struct vcs_image *image;
    json_t *facts; /* what each @NAME@ of a template stands for */
};

static const char *fact(const struct export_job *job, const char *name)
{
    return json_string_value(json_object_get(job->facts, name));
}

static int number(const struct export_job *job, const char *name)
{
    return (int)json_integer_value(json_object_get(job->facts, name));
}

static void add_template(const struct export_job *job, const char *template, struct buffer *text)
{
    struct buffer renamed = {0};
    source_add(&job->folder, vcs_source_text(template), &renamed);
    const char *rest = buffer_text(&renamed);
    for (const char *open; (open = strchr(rest, '@'));) {
        const char *close = strchr(open + 1, '@');
        const json_t *value = json_object_getn(job->facts, open + 1, (size_t)(close - open - 1));
        buffer_add(text, rest, (size_t)(open - rest));
        if (json_is_string(value))
            buffer_add_text(text, json_string_value(value));
        else
            buffer_format(text, "%d", (int)json_integer_value(value));
        rest = close + 1;
    }
    buffer_add_text(text, rest);
    buffer_free(&renamed);
}

static json_t *describe_content(const struct vcs_image *image)
{
    const struct script *script = &image->show->parts[0].show->script;
    if (image->plan)
        return json_sprintf("%d shots on demand", image->plan->shots.count);
    return json_sprintf("%d frames that %s", script->length, script->loop ? "loop" : "end");
}

static json_t *gather_facts(const struct vcs_image *image)
{
    const struct vcs_part *part = &image->show->parts[0];
    const struct show *show = part->show;
    struct costs costs = costs_measure(image);
    int lead = vcs_code_symbol(&image->parts[0].code, "pfLeadLines");
    json_t *facts = json_pack(
        "{ss so si si si si si si si si si si si si si ss}", "TV", show->scene.tv->name, "CONTENT",
        describe_content(image), "SLOTS", part->slots, "BYTES", image->usage.used_bytes, "RAM",
        costs.ram_bytes, "SCRATCH", costs.scratch_bytes, "STACK", costs.stack_bytes, "INIT",
        costs.init_cycles, "UPDATE", costs.update_cycles, "LINES", costs.draw_lines, "RETURN",
        costs.draw_return_cycle, "LEAD", lead, "TOP", costs.top_lines, "BOTTOM", costs.bottom_lines,
        "SCANLINES", show->scene.tv->scanlines, "REGISTERS", buffer_text(&costs.registers));
    buffer_free(&costs.registers);
    return facts;
}

static void add_table(const struct export_job *job, const struct table *table, struct buffer *text)
{
    const struct linkage *linkage = &job->image->parts[0].linkage;
    const struct pointer *pointer = table->pointers;
    size_t per_line = table->pointer_count ? 4 : BYTES_PER_LINE;
    if (table->within_page)
        buffer_format(text, "        %sKeepInPage %zu\n", job->folder.prefix, table->bytes.size);
    source_add(&job->folder, table->name, text);
    source_add_note(table->note, text);
    for (size_t i = 0; i < table->bytes.size; i++) {
        source_start_byte(i, per_line, text);
        if (!pointer || pointer == table->pointers + table->pointer_count ||
            pointer->offset != (int)i) {
            buffer_format(text, "$%02X", table->bytes.data[i]);
            continue;
        }
        buffer_add_text(text, pointer->part == POINTER_LOW ? "<[" : ">[");
        source_add(&job->folder, linkage->tables[pointer->target].name, text);
        buffer_format(text, pointer->addend ? "+%d]" : "]", pointer->addend);
        pointer++;
    }
    buffer_add_byte(text, '\n');
}

static int compare_addresses(const void *left, const void *right)
{
    const struct rom_item *a = left, *b = right;
    int distance = rom_item_address(a) - rom_item_address(b);
    return distance ? distance : a->size != b->size ? a->size - b->size : a->kind - b->kind;
}

/* With several timed chunks, hardly any origin but the linker's would suit them all. */
static bool needs_page_boundary(const struct rom_items *items)
{
    int timed = 0;
    for (const struct rom_item *item = items->all; item < items->end; item++)
        timed += item->chunk && memchr(item->chunk->is_barred, 1, PAGE_BYTES);
    return timed > 1;
}

static void add_chunk(const struct export_job *job, const struct chunk *chunk, bool is_padded,
                      struct buffer *text)
{
    struct buffer code = {0};
    if (is_padded)
        buffer_format(&code, "        ds [%d - .] & $FF\n", chunk->address % PAGE_BYTES);
    export_add_chunk(job->image->parts, chunk, &code);
    source_add(&job->folder, buffer_text(&code), text);
    buffer_free(&code);
}

/* In the linker's order, so that from a page boundary dasm gives the linker's addresses. */
static void add_items(const struct export_job *job, struct buffer *text)
{
    const struct rom_items *items = &job->image->items;
    size_t count = (size_t)(items->end - items->all);
    struct rom_item *sorted = memory_copy(items->all, count, sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_addresses);
    if (needs_page_boundary(items))
        buffer_add_text(text, "        ALIGN 256\n");
    int end = BANK_ADDRESS;
    for (const struct rom_item *item = sorted; item < sorted + count; item++) {
        if (item->table && item > sorted && item[-1].chunk)
            buffer_add_text(text, "\n; Tables of the show.\n\n");
        if (item->table)
            add_table(job, item->table, text);
        else
            add_chunk(job, item->chunk, item->chunk->address > end, text);
        end = rom_item_address(item) + item->size;
    }
    free(sorted);
}

static bool write_show(const struct export_job *job, struct diag *diag)
{
    struct buffer text = {0}, code = {0};
    export_add_definitions(job->image->parts, &code);
    folder_sign(&job->folder, "; ", "", &text);
    add_template(job, "export/export_header.txt", &text);
    source_add(&job->folder, buffer_text(&code), &text);
    buffer_free(&code);
    add_items(job, &text);
    add_template(job, "export/export_footer.txt", &text);
    bool ok = folder_write(&job->folder, fact(job, "SHOW"), &text, diag);
    buffer_free(&text);
    return ok;
}

static bool write_companion(const struct export_job *job, const char *name, const char *template,
                            const char *comment, const char *comment_end, struct diag *diag)
{
    struct buffer text = {0};
    folder_sign(&job->folder, comment, comment_end, &text);
    add_template(job, template, &text);
    bool ok = folder_write(&job->folder, fact(job, name), &text, diag);
    buffer_free(&text);
    return ok;
}

/* A folder may have a README or an example of its own, or of another export. */
static bool name_companion(struct export_job *job, const char *name, const char *stem,
                           const char *extension, struct diag *diag)
{
    json_object_set_new(job->facts, name, json_sprintf("%s.%s", stem, extension));
    if (folder_may_write(&job->folder, fact(job, name)))
        return true;
    json_object_set_new(job->facts, name,
                        json_sprintf("%s-%s.%s", stem, job->folder.prefix, extension));
    diag_warn_in(diag, job->folder.path, 0, 0, "it has another %s.%s, so this one is %s", stem,
                 extension, fact(job, name));
    return folder_claim(&job->folder, fact(job, name), diag);
}

/* Only the update of two lanes can run the VSYNC part of the way through. */
static const char *example_template(const struct export_job *job, struct diag *diag)
{
    const int room = number(job, "BOTTOM") * CYCLES_PER_LINE - EXAMPLE_CYCLES;
    const bool is_long = number(job, "UPDATE") > room;
    if (is_long && job->image->show->parts[0].show->scene.kernel->lanes > 1)
        return "export/export_long_example.txt";
    if (is_long)
        diag_warn(diag, AT_SCENE("max_on_screen"),
                  "the update can take %d cycles, but %s has %d for it below the field; give it "
                  "more lines there, or show fewer bodies",
                  number(job, "UPDATE"), fact(job, "EXAMPLE"), room);
    return "export/export_example.txt";
}

static bool check_ram(const struct export_job *job, struct diag *diag)
{
    const int bytes = number(job, "RAM") + number(job, "STACK");
    if (bytes <= RAM_BYTES)
        return true;
    diag_error(diag, AT_SCENE("max_on_screen"),
               "an export with %d bodies at once needs %d bytes of RAM, but the console has %d",
               number(job, "SLOTS"), bytes, RAM_BYTES);
    return diag_hint(diag, "set it to %d and run shuffle again", number(job, "SLOTS") - 1);
}

/* Makes a template's text a fact. NULL stands for none. */
static void add_passage(struct export_job *job, const char *name, const char *template)
{
    struct buffer text = {0};
    if (template)
        add_template(job, template, &text);
    json_object_set_new(job->facts, name, json_string(buffer_text(&text)));
    buffer_free(&text);
}

static bool write_files(struct export_job *job, struct diag *diag)
{
    const bool on_demand = job->image->plan;
    add_passage(job, "PLAY", on_demand ? "export/export_shots_example.txt" : NULL);
    add_passage(job, "STATE",
                on_demand ? "export/export_shots_readme.txt" : "export/export_script_readme.txt");
    json_object_set_new(job->facts, "SHOW", json_sprintf("%s-show.asm", job->folder.prefix));
    return folder_claim(&job->folder, fact(job, "SHOW"), diag) &&
           name_companion(job, "EXAMPLE", "example", "asm", diag) &&
           name_companion(job, "README", "README", "md", diag) && write_show(job, diag) &&
           write_companion(job, "EXAMPLE", example_template(job, diag), "; ", "", diag) &&
           write_companion(job, "README", "export/export_readme.txt", "<!-- ", " -->", diag);
}

static void warn_of_host_features(const struct scene *scene, struct diag *diag)
{
    if (scene->has_music || scene->has_sound || scene->has_text)
        diag_warn(diag,
                  AT_SCENE(scene->has_music   ? "music"
                           : scene->has_sound ? "sound"
                                              : "text"),
                  "an export leaves music, sounds and text to its host");
}

static bool check_length(const struct show *show, struct diag *diag)
{
    return show->script.length <= LONGEST_EXPORT_FRAMES ||
           diag_error(diag, AT_KEY(AT_KEY(NULL, "script"), "length"),
                      "the show has %d frames, but an export counts to %d", show->script.length,
                      LONGEST_EXPORT_FRAMES);
}

static bool export_linked(const struct vcs_show *whole, const struct shot_plan *plan,
                          struct folder folder, struct diag *diag)
{
    struct vcs_image image = vcs_image_for_export(whole);
    struct export_job job = {folder, &image, NULL};
    image.plan = plan;
    bool ok = link_with_best_key(&image, diag) || overflow_report(&image, diag);
    if (ok) {
        job.facts = gather_facts(&image);
        ok = check_ram(&job, diag) && write_files(&job, diag);
    }
    json_decref(job.facts);
    vcs_image_free(&image);
    return ok;
}

bool export_source(const struct show *show, const char *folder, const char *prefix,
                   struct diag *diag)
{
    struct show only = *show;
    struct vcs_show whole = {0};
    warn_of_host_features(&show->scene, diag);
    const bool ok =
        check_length(show, diag) &&
        modules_prepare(&(const struct production){.parts = &only, .count = 1}, &whole, diag) &&
        export_linked(&whole, NULL, (struct folder){folder, prefix}, diag);
    vcs_show_free(&whole);
    return ok;
}

bool export_on_demand(const struct show *show, const char *folder, const char *prefix,
                      struct diag *diag)
{
    struct shot_plan plan;
    struct vcs_show whole = {0};
    warn_of_host_features(&show->scene, diag);
    const bool ok = shot_plan_make(show, &plan, diag) && shot_part_make(&plan, &whole, diag) &&
                    export_linked(&whole, &plan, (struct folder){folder, prefix}, diag);
    vcs_show_free(&whole);
    shot_plan_free(&plan);
    return ok;
}
