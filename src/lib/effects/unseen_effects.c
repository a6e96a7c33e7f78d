#include "lib/effects/unseen_effects.h"

#include "lib/json/value.h"

void warn_of_unseen_effects(const struct show *show, struct diag *diag)
{
    const json_t *transition = json_object_get(show->scene.json, "transition"), *effect;
    size_t i;
    json_array_foreach (json_object_get(show->scene.json, "effects"), i, effect) {
        const int frame = (int)json_integer_value(json_object_get(effect, "frame"));
        if (frame >= show->script.length)
            diag_warn(diag, AT_INDEX(AT_SCENE("effects"), i),
                      "it never begins: its frame is %d, but the show's last is %d", frame,
                      show->script.length - 1);
    }
    if (show->script.loop && transition && !value_is_word(transition, "cut"))
        diag_warn(diag, AT_SCENE("transition"),
                  "a show that loops has no ends for it; set \"loop\": false, or list fades in "
                  "\"effects\"");
}
