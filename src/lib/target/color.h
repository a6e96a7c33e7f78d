/* Colours as a scene writes them, and as a console's codes. */
#ifndef LIB_TARGET_COLOR_H
#define LIB_TARGET_COLOR_H

#include <jansson.h>

#include "lib/base/diag.h"
#include "lib/target/target.h"

/* Hardware codes, taken in turn. */
struct color_list {
    int count;
    uint8_t *codes;
};

/* A grey stays a grey, and any other colour keeps its hue. */
int color_nearest(const struct palette *palette, uint32_t rgb);
uint32_t color_rgb(const struct palette *palette, int code);

/* The nearest to a third of the way up or down on each channel. The dark is never black. */
int color_light(const struct palette *palette, int code);
int color_dark(const struct palette *palette, int code);

/* Reads "#rrggbb", "#rgb", "$4A" or "0x4A" as a hardware code. */
bool color_read(const json_t *value, const struct palette *palette, const struct place *at,
                int *code, struct diag *diag);

/* A colour in normal form, or a list of them, or NULL for none. Release the codes with free(). */
struct color_list color_list_read(const json_t *value, const struct palette *palette);

/* The same colour as "#rrggbb" or "$4A", or NULL after an error. */
json_t *color_normalize(const json_t *value, const struct palette *palette, const struct place *at,
                        struct diag *diag);

json_t *color_to_json(int code);
json_t *color_rgb_to_json(uint32_t rgb);

/* Reads "#rrggbb" or "#rgb". `text` may be NULL. */
bool color_parse_rgb(const char *text, uint32_t *rgb);

#endif
