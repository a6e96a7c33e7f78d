/*
 * listing source|cartridge|export|shots: assembles standard input, which is 6502 source or a
 * document. Prints a list with an item for each part: {source, imports, origins: [[file, line],
 * ...], statements: [[line, address, hex], ...]}.
 */
#include <stdio.h>
#include <string.h>

#include "lib/asm/m6502/dasm.h"
#include "lib/doc/doc.h"
#include "lib/os/file.h"
#include "romlink/vcs/image/key_search.h"
#include "romlink/vcs/shots/shot_part.h"

static int address_of(const struct vcs_code *code, const struct asm_statement *statement)
{
    for (int i = code->source.chunk_count - 1; i >= 0; i--)
        if (statement->line >= code->source.chunks[i].line)
            return code->chunks[i].address + statement->offset - code->chunks[i].offset;
    return statement->address;
}

static json_t *list_statements(const struct vcs_code *code)
{
    json_t *list = json_array();
    for (int i = 0; i < code->assembly.statement_count; i++) {
        const struct asm_statement *statement = &code->assembly.statements[i];
        struct buffer hex = {0};
        for (int j = 0; j < statement->size; j++)
            buffer_format(&hex, "%02x", code->assembly.bytes.data[statement->offset + j]);
        json_array_append_new(list, json_pack("[iis]", statement->line, address_of(code, statement),
                                              buffer_text(&hex)));
        buffer_free(&hex);
    }
    return list;
}

static json_t *list_part(const struct linked_part *part)
{
    const struct vcs_code *code = &part->code;
    json_t *origins = json_array();
    for (int i = 0; i < code->source.line_count; i++)
        json_array_append_new(origins,
                              json_pack("[si]", code->files.paths[code->source.origins[i].file],
                                        code->source.origins[i].line));
    return json_pack("{sssososo}", "source", buffer_text(&code->source.text), "imports",
                     vcs_code_imports(code, &part->linkage), "origins", origins, "statements",
                     list_statements(code));
}

static bool list_source(json_t *parts, struct diag *diag)
{
    struct buffer source = {0};
    struct vcs_code code = {0};
    struct asm_error error;
    bool ok = file_read_text(NULL, MAX_INPUT_BYTES, &source, diag) &&
              (dasm_assemble(&(const struct dasm_input){.source = buffer_text(&source)},
                             &code.assembly, &error) ||
               diag_error_in(diag, error.file, error.line, 1, "%s", error.message));
    json_array_append_new(parts, json_pack("{so}", "statements", list_statements(&code)));
    vcs_code_free(&code);
    buffer_free(&source);
    return ok;
}

static bool list_show(const struct vcs_show *whole, bool is_export, const struct shot_plan *plan,
                      json_t *parts, struct diag *diag)
{
    int rom_bytes = whole->parts[0].show->scene.rom_bytes;
    struct vcs_image image =
        is_export ? vcs_image_for_export(whole)
                  : vcs_image_for_cartridge(whole, rom_bytes ? rom_bytes : BANK_BYTES);
    image.plan = plan;
    bool ok = link_with_best_key(&image, diag);
    for (int i = 0; ok && i < whole->part_count; i++)
        json_array_append_new(parts, list_part(&image.parts[i]));
    vcs_image_free(&image);
    return ok;
}

static bool list_document(const char *mode, json_t *parts, struct diag *diag)
{
    json_t *doc = doc_read(&(struct doc_source){.reader = STAGE_ROMLINK}, diag);
    struct production production = {0};
    struct vcs_show whole = {0};
    struct shot_plan plan = {0};
    const bool on_demand = strcmp(mode, "shots") == 0;
    bool ok =
        doc && production_open(&production, doc, SECTION_SCRIPT, 0, diag) &&
        (on_demand
             ? shot_plan_make(production.parts, &plan, diag) && shot_part_make(&plan, &whole, diag)
             : modules_prepare(&production, &whole, diag)) &&
        list_show(&whole, strcmp(mode, "cartridge") != 0, on_demand ? &plan : NULL, parts, diag);
    vcs_show_free(&whole);
    shot_plan_free(&plan);
    production_close(&production);
    json_decref(doc);
    return ok;
}

int main(int argc, char **argv)
{
    const char *mode = argc > 1 ? argv[1] : "source";
    struct diag diag = {0};
    json_t *parts = json_array();
    bool ok =
        strcmp(mode, "source") == 0 ? list_source(parts, &diag) : list_document(mode, parts, &diag);
    if (ok)
        json_dumpf(parts, stdout, JSON_COMPACT);
    else
        fprintf(stderr, "%s: %s\n", diag.where, diag.message);
    json_decref(parts);
    return !ok;
}
