#include "lib/show/fall_exit.h"

#include "lib/base/numbers.h"

bool fall_takes_exit(const struct fall *fall, const struct drop *drop, const struct field *field)
{
    if (!drop->has_exit)
        return true;
    const int64_t left = scaled(drop->exit[0], 100), right = scaled(drop->exit[1], 100);
    int frame = fall->length - 1;
    do {
        if (floor_mod(fall->path[frame].x - left, field->width * 100) > right - left)
            return false;
    } while (--frame >= 0 && fall->path[frame].y >= field->height * 100);
    return true;
}
