/*
 * A stencil, with the facts about it that the search for a draw keeps asking for.
 *
 * A draw takes the rows in any order. It opens a row by placing the pointer, saves it from left to
 * right if it saves at all, and paints it from right to left, as a push does.
 * A step's level is twice the bytes saved and painted, plus one while a row is open.
 */
#ifndef SPRITEC_DRAW_FACTS_H
#define SPRITEC_DRAW_FACTS_H

#include "spritec/search/step.h"

/* In machine.holds: the background of the open row's column 0, 1, 2... as it was saved. */
enum { BACKGROUND = 0x10000 };

struct row_facts {
    int first, until; /* its columns; equal if it is empty */
    int cost;         /* an estimate */
    int abx_saving;   /* how much less it costs straight after the row above */
};

struct draw_facts {
    const struct stencil *stencil;
    bool saves;
    struct row_facts rows[STENCIL_MOST_ROWS + 1]; /* the last is always empty */
    int byte_count;
    int row_choices; /* the next row is one of the first so many that are left */
    /* For each constant, a bit for each row that could use it. */
    uint64_t rows_with_byte[UINT8_MAX + 1];
    uint64_t *rows_with_word;
    struct prices prices;
    int *estimates;  /* of what an open row still costs; 0 until first asked */
    int columns;     /* the widest row's `until` */
    bool estimating; /* then a constant costs its share of one load, whatever the registers hold */
};

/* Each offers the moves of one phase of a row. */
void save_bytes(const struct draw_facts *facts, const struct step *from);
void paint_bytes(const struct draw_facts *facts, const struct step *from);

/* The constants that a half-covered byte's mask may start from. */
enum { HIGH_NIBBLE = 0xF0, LOW_NIBBLE = 0x0F };

#endif
