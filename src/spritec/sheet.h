/* Where the sprites lie in a picture: all of it, the cells of a grid, or listed rectangles. */
#ifndef SPRITEC_SHEET_H
#define SPRITEC_SHEET_H

#include <jansson.h>

#include "lib/art/png_file.h"
#include "lib/scene/shape_polygon.h"

enum { LONGEST_SPRITE_NAME = 64, MAX_SHEET_SPRITES = 1024, MAX_SHEET_BYTES = 1 << 20 };
enum { NO_KEY = -1, AT_CENTRE = -1 };

/* What is transparent, besides what the picture says is. */
struct color_key {
    int index;   /* of an indexed picture, or NO_KEY */
    int32_t rgb; /* or NO_KEY */
};

/* A sheet's file may give these; the command line gives their defaults. */
struct sheet_settings {
    struct color_key key;
    struct xy grid;    /* a cell's size; 0 for none */
    struct xy hotspot; /* from a sprite's top left; x may be AT_CENTRE */
};

struct sheet_sprite {
    char name[LONGEST_SPRITE_NAME + 1]; /* fit for a label */
    struct xy corner, size, hotspot;
};

struct sprite_sheet {
    char *path; /* of the picture; NULL for standard input */
    struct image image;
    struct color_key key;
    struct sheet_sprite *sprites;
    int count;
};

/* `path` is a picture's, a sheet's in JSON, or NULL. Free the sheet after a failure too. */
bool sheet_read(const char *path, struct sheet_settings settings, struct sprite_sheet *sheet,
                struct diag *diag);
void sheet_free(struct sprite_sheet *sheet);

bool sheet_is_clear(const struct sprite_sheet *sheet, int x, int y);

/* Sets the settings that `object` gives: "transparent", "grid" and "hotspot". */
bool sheet_settings_read(const json_t *object, struct sheet_settings *settings, struct diag *diag);

#endif
