#include "lib/target/color.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/json/value.h"

enum { SHADE_STEP = 0x55, LEAST_CHROMA = 16, MOST_HUE_SHIFT = 30 };
enum { BEYOND_ANY_DISTANCE = 1 << 28 };

static int channel(uint32_t rgb, int shift)
{
    return (int)(rgb >> shift & 0xFF);
}

/* Weighted by how much each primary matters to the eye at that redness ("redmean"). */
static int distance(uint32_t a, uint32_t b)
{
    int redness = (channel(a, 16) + channel(b, 16)) / 2;
    int red = channel(a, 16) - channel(b, 16);
    int green = channel(a, 8) - channel(b, 8);
    int blue = channel(a, 0) - channel(b, 0);
    return (512 + redness) * red * red + 1024 * green * green + (767 - redness) * blue * blue;
}

static int brightest(uint32_t rgb)
{
    return int_max(channel(rgb, 16), int_max(channel(rgb, 8), channel(rgb, 0)));
}

static int chroma(uint32_t rgb)
{
    return brightest(rgb) - int_min(channel(rgb, 16), int_min(channel(rgb, 8), channel(rgb, 0)));
}

/* In degrees, of a colour that has some chroma. */
static int hue(uint32_t rgb)
{
    const int red = channel(rgb, 16), green = channel(rgb, 8), blue = channel(rgb, 0);
    const int top = brightest(rgb), range = chroma(rgb);
    return top == red     ? 60 * (green - blue) / range
           : top == green ? 120 + 60 * (blue - red) / range
                          : 240 + 60 * (red - green) / range;
}

/* A console has few very light or very dark colours, so the nearest is often of another kind. */
static bool is_same_kind(uint32_t wanted, uint32_t shown)
{
    if (chroma(wanted) < int_max(LEAST_CHROMA, brightest(wanted) / 8))
        return chroma(shown) < LEAST_CHROMA;
    return chroma(shown) >= LEAST_CHROMA &&
           abs(wrapped_difference(hue(wanted), hue(shown), 360)) <= MOST_HUE_SHIFT;
}

int color_nearest(const struct palette *palette, uint32_t rgb)
{
    int nearest = 0, least = INT_MAX;
    for (int i = 0; i < palette->count; i++) {
        int cost = distance(palette->rgb[i], rgb);
        if (cost > 0 && cost < least && !is_same_kind(rgb, palette->rgb[i]))
            cost += BEYOND_ANY_DISTANCE;
        if (cost < least) {
            least = cost;
            nearest = i;
        }
    }
    return nearest * palette->code_step;
}

uint32_t color_rgb(const struct palette *palette, int code)
{
    return palette->rgb[code / palette->code_step];
}

static int shade(const struct palette *palette, int code, int step)
{
    uint32_t rgb = 0;
    for (int shift = 0; shift < 24; shift += 8)
        rgb |= (uint32_t)int_clamp(channel(color_rgb(palette, code), shift) + step, 0, 0xFF)
               << shift;
    return color_nearest(palette, rgb);
}

int color_light(const struct palette *palette, int code)
{
    return shade(palette, code, SHADE_STEP);
}

int color_dark(const struct palette *palette, int code)
{
    const int dark = shade(palette, code, -SHADE_STEP);
    return dark == color_nearest(palette, 0) ? code : dark;
}

/* How many hex digits follow `prefix` to the end of the text; 0 if it has another form. */
static size_t hex_after(const char *text, const char *prefix, uint32_t *number)
{
    if (!text)
        return 0;
    text += strspn(text, " \t");
    if (strncasecmp(text, prefix, strlen(prefix)) != 0)
        return 0;
    text += strlen(prefix);
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    *number = (uint32_t)strtoull(text, NULL, 16);
    return text[digits + strspn(text + digits, " \t")] ? 0 : digits;
}

bool color_parse_rgb(const char *text, uint32_t *rgb)
{
    size_t digits = hex_after(text, "#", rgb);
    if (digits == 3)
        *rgb = ((*rgb & 0xF00) << 8 | (*rgb & 0xF0) << 4 | (*rgb & 0xF)) * 0x11;
    return digits == 3 || digits == 6;
}

bool color_read(const json_t *value, const struct palette *palette, const struct place *at,
                int *code, struct diag *diag)
{
    const char *text = json_string_value(value);
    uint32_t number;
    if (color_parse_rgb(text, &number)) {
        *code = color_nearest(palette, number);
        return true;
    }
    size_t digits = hex_after(text, text && strchr(text, '$') ? "$" : "0x", &number);
    if (digits != 1 && digits != 2)
        return value_mismatch(value, at, "a colour such as \"#ff8800\" or \"$2A\"", diag);
    int last = (palette->count - 1) * palette->code_step;
    *code = (int)number - (int)number % palette->code_step; /* the chip ignores the low bit too */
    return *code <= last ||
           diag_error(diag, at, "found \"%s\", but this console's codes end at $%02X", text, last);
}

json_t *color_normalize(const json_t *value, const struct palette *palette, const struct place *at,
                        struct diag *diag)
{
    uint32_t rgb;
    int code;
    if (color_parse_rgb(json_string_value(value), &rgb))
        return color_rgb_to_json(rgb);
    return color_read(value, palette, at, &code, diag) ? color_to_json(code) : NULL;
}

json_t *color_to_json(int code)
{
    return json_sprintf("$%02X", (unsigned)code);
}

json_t *color_rgb_to_json(uint32_t rgb)
{
    return json_sprintf("#%06x", (unsigned)rgb);
}

struct color_list color_list_read(const json_t *value, const struct palette *palette)
{
    if (!value)
        return (struct color_list){0};
    const int count = json_is_array(value) ? (int)json_array_size(value) : 1;
    const struct color_list list = {count, NEW_ARRAY(uint8_t, count)};
    for (int i = 0; i < count; i++) {
        int code = 0;
        color_read(json_is_array(value) ? json_array_get(value, (size_t)i) : value, palette, NULL,
                   &code, &(struct diag){0});
        list.codes[i] = (uint8_t)code;
    }
    return list;
}
