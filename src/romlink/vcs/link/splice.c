#include "romlink/vcs/link/splice.h"

#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/memory.h"

enum { ORIGINS_AT_ONCE = 1024 };

/* Its texts point into a file. */
struct source_piece {
    const char *hook, *start, *end;
    struct line_origin origin;
};

struct splicer {
    struct source_piece *pieces;
    int piece_count;
    struct spliced_source out;
};

const char *vcs_source_text(const char *path)
{
    char *whole = memory_format("romlink/vcs/%s", path);
    const char *text = embedded_text(whole);
    free(whole);
    assert(text);
    return text;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]))
        length++;
    return length;
}

static bool is_same_word(const char *a, const char *b)
{
    return word_length(a) == word_length(b) && strncmp(a, b, word_length(a)) == 0;
}

/* The operand, if the line has no label and this operation. Else NULL. */
static const char *operand_of(const char *line, const char *operation)
{
    const char *word = line + strspn(line, " ");
    if (word == line || *word != *operation || !is_same_word(word, operation))
        return NULL;
    word += strlen(operation);
    return word + strspn(word, " ");
}

static const char *line_after(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static void start_piece(struct splicer *splicer, const char *hook, const char *start,
                        struct line_origin origin)
{
    splicer->pieces =
        memory_resize(splicer->pieces, (size_t)splicer->piece_count + 1, sizeof *splicer->pieces);
    splicer->pieces[splicer->piece_count++] = (struct source_piece){hook, start, start, origin};
}

static void cut_file(struct splicer *splicer, const char *text, int file)
{
    start_piece(splicer, file == 0 ? "" : "definitions", text, (struct line_origin){file, 1});
    for (int line = 1; *text; line++) {
        const char *hook = operand_of(text, "ON");
        text = line_after(text);
        if (hook)
            start_piece(splicer, hook, text, (struct line_origin){file, line + 1});
        else
            splicer->pieces[splicer->piece_count - 1].end = text;
    }
}

/* Notes where the line that was just written came from. */
static void count_line(struct spliced_source *out, struct line_origin origin)
{
    if (out->line_count % ORIGINS_AT_ONCE == 0)
        out->origins =
            memory_resize(out->origins, (size_t)out->line_count + ORIGINS_AT_ONCE, sizeof origin);
    out->origins[out->line_count++] = origin;
}

static void add_chunk(struct spliced_source *out, const char *home, struct line_origin origin)
{
    int number = out->chunk_count++;
    out->chunks = memory_resize(out->chunks, (size_t)out->chunk_count, sizeof *out->chunks);
    out->chunks[number] = (struct chunk_start){
        .line = out->line_count + 1,
        .file = origin.file,
        .home = is_same_word(home, "stub")     ? HOME_EVERY_BANK
                : is_same_word(home, "reader") ? HOME_READER
                : is_same_word(home, "far")    ? HOME_FAR
                                               : HOME_KERNEL,
    };
    buffer_format(&out->text, "        RORG " CHUNK_ADDRESS "%d\n", number);
    count_line(out, origin);
    buffer_format(&out->text, CHUNK_LABEL "%d\n", number);
}

static bool is_hooked(const struct splicer *splicer, const char *hook)
{
    for (int i = 0; i < splicer->piece_count; i++)
        if (is_same_word(splicer->pieces[i].hook, hook))
            return true;
    return false;
}

static void add_line(struct splicer *splicer, const char *line, struct line_origin origin)
{
    struct spliced_source *out = &splicer->out;
    const char *home = operand_of(line, "CHUNK"), *hook = operand_of(line, "IFHOOKED");
    if (home)
        add_chunk(out, home, origin);
    else if (hook)
        buffer_format(&out->text, "        IF %d\n", is_hooked(splicer, hook));
    else
        buffer_add(&out->text, line, (size_t)(line_after(line) - line));
    count_line(out, origin);
    if (out->chunk_count > 0 && operand_of(line, "ALIGN"))
        out->chunks[out->chunk_count - 1].has_align = true;
}

static void add_piece(struct splicer *splicer, const struct source_piece *piece);

static void add_hook(struct splicer *splicer, const char *hook)
{
    const char *rest = hook + word_length(hook);
    for (int i = 0; i < splicer->piece_count; i++) {
        const struct source_piece *piece = &splicer->pieces[i];
        if (!is_same_word(piece->hook, hook))
            continue;
        if (*rest == ',')
            add_line(splicer, rest + 1, piece->origin);
        add_piece(splicer, piece);
    }
}

static void add_piece(struct splicer *splicer, const struct source_piece *piece)
{
    struct line_origin origin = piece->origin;
    for (const char *line = piece->start; line < piece->end;
         line = line_after(line), origin.line++) {
        const char *hook = operand_of(line, "HOOK");
        if (hook)
            add_hook(splicer, hook);
        else
            add_line(splicer, line, origin);
    }
}

struct spliced_source splice_files(const char *const *paths, int count)
{
    struct splicer splicer = {0};
    for (int i = 0; i < count; i++)
        cut_file(&splicer, vcs_source_text(paths[i]), i);
    add_piece(&splicer, &splicer.pieces[0]);
    free(splicer.pieces);
    return splicer.out;
}

void spliced_source_free(struct spliced_source *source)
{
    buffer_free(&source->text);
    free(source->origins);
    free(source->chunks);
    *source = (struct spliced_source){0};
}
