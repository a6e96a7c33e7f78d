#include "romlink/coco3/routines/runs.h"

enum {
    SAVED_RUN_BYTES = 3,
    COVERS_RIGHT = 0x0F,
    COVERS_LEFT = 0xF0,
    COVERS_BOTH = 0xFF,
    LONGEST_ADVANCE = 255,
};

struct run_writer {
    struct stream *stream;
    struct runs_count count;
    int address; /* where the run before has left the screen pointer */
};

static void add_run(struct run_writer *writer, int shape, int advance)
{
    /* The first shares its record with the calls, which find it behind themselves. */
    if (writer->count.runs++ > 0)
        stream_end_record(writer->stream);
    STREAM_ADD(writer->stream, shape, advance);
    writer->address += advance;
}

/* Writes the run that starts at `column`, and returns the column after it. */
static int write_run(struct run_writer *writer, const struct stencil_byte *line, int row,
                     int column)
{
    const bool first = line[column].cover == COVERS_RIGHT;
    int end = column + first;
    while (end < STENCIL_MOST_COLUMNS && line[end].cover == COVERS_BOTH)
        end++;
    const int whole = end - column - first;
    const bool last = end < STENCIL_MOST_COLUMNS && line[end].cover == COVERS_LEFT;
    end += last;

    const int address = row * LINE_BYTES + column;
    if (writer->count.runs == 0) {
        STREAM_ADD(writer->stream, WORD_BYTES(address));
        writer->address = address;
    }
    while (address - writer->address > LONGEST_ADVANCE)
        add_run(writer, 0, LONGEST_ADVANCE);
    add_run(writer, whole << 2 | last << 1 | first, address - writer->address);
    for (int i = column; i < end; i++)
        STREAM_ADD(writer->stream, line[i].paint);
    writer->address += end - column;
    writer->count.firsts += first;
    writer->count.lasts += last;
    writer->count.wholes += whole > 0;
    writer->count.bytes += whole;
    return end;
}

static struct runs_count write_runs(const struct stencil *stencil, struct stream *stream)
{
    struct run_writer writer = {.stream = stream};
    for (int row = 0; row < STENCIL_MOST_ROWS; row++)
        for (int column = 0; column < STENCIL_MOST_COLUMNS;)
            column = stencil->at[row][column].cover
                         ? write_run(&writer, stencil->at[row], row, column)
                         : column + 1;
    STREAM_ADD(stream, RUNS_END);
    stream_end_record(stream);
    return writer.count;
}

struct runs_count runs_write(const struct stencil *stencil, bool saves,
                             const struct assembly *player, struct stream *stream)
{
    const int erase = assembly_symbol(player, saves ? "RestoreRuns" : "WipeRuns");
    const int draw = assembly_symbol(player, saves ? "SaveRuns" : "PaintRuns");
    STREAM_ADD(stream, saves ? JMP_EXTENDED : JSR_EXTENDED, WORD_BYTES(erase), JSR_EXTENDED,
               WORD_BYTES(draw));
    return write_runs(stencil, stream);
}

int runs_saved_bytes(const struct stencil *stencil)
{
    struct stream stream = {.kind = STREAM_RUNS};
    const struct runs_count count = write_runs(stencil, &stream);
    stream_free(&stream);
    return count.firsts + count.bytes + count.lasts + (count.runs + 1) * SAVED_RUN_BYTES;
}

int runs_cycles(const struct runs_count *count, int jumps, const struct runs_timing *timing)
{
    return timing->pose + count->runs * timing->run + count->firsts * timing->first +
           count->lasts * timing->last + count->wholes * timing->whole +
           count->bytes * timing->byte + jumps * timing->jump;
}
