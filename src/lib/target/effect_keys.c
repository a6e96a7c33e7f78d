#include "lib/target/effect_keys.h"

#include "lib/json/value.h"

bool effects_are_used(const json_t *scene)
{
    const json_t *transition = json_object_get(scene, "transition");
    return json_object_get(scene, "effects") || (transition && !value_is_word(transition, "cut"));
}
