#include "preview/vcs/sound_model.h"

#include <stdlib.h>

#include "lib/base/memory.h"
#include "lib/base/numbers.h"
#include "lib/show/launches.h"
#include "lib/sync/beats.h"
#include "lib/sync/strong_hits.h"
#include "lib/vcs/knock.h"

enum { MOST_FLIGHTS = 32 }; /* more than any kernel shows */

struct sound_model sound_model_open(const struct production *production)
{
    const struct show *first = production->parts;
    struct sound_model model = {
        .production = production,
        .song = beats_song(&first->scene, first->script.length, first->script.loop),
        .knock_channel = knock_channel(&first->scene),
        .has_clicks = NEW_ARRAY(bool, production->count),
    };
    model.player.next_row.song = model.song;
    for (int i = 0; i < production->count; i++)
        model.has_clicks[i] = knock_has_clicks(&production->parts[i]);
    return model;
}

void sound_model_close(struct sound_model *model)
{
    song_free(model->song);
    free(model->has_clicks);
    *model = (struct sound_model){0};
}

static struct tia_sound song_at(struct sound_model *model, int frame)
{
    frame += model->production->parts->scene.music_start;
    if (model->player.frame > frame + 1)
        model->player = (struct song_player){.next_row.song = model->song};
    while (model->song && model->player.frame <= frame)
        model->song_sound = song_player_step(&model->player);
    return model->song_sound;
}

/* 0 if the body makes no sound on this frame. */
static int loudness_of(const struct show *show, struct flight flight, bool has_clicks)
{
    const struct segment *segment = &show->segments[show->script.entries[flight.entry].segment];
    struct strong_hit_filter filter = strong_hit_filter_for(&show->scene);
    int loudness = 0;
    for (int i = 0; i < segment->hit_count && segment->hits[i].frame <= flight.age; i++) {
        const struct hit *hit = &segment->hits[i];
        if (hit_is_heard(&show->scene, &filter, hit) && hit->frame == flight.age)
            loudness = int_max(loudness, knock_loudness(hit, has_clicks));
    }
    return loudness;
}

/* The volume of the sound that starts on this frame, or 0. A click's is even, and a knock's odd. */
static int struck_volume(const struct sound_model *model, int frame)
{
    const struct moment moment = production_moment(model->production, frame);
    const struct show *show = &model->production->parts[moment.part];
    if (!show->scene.has_sound)
        return 0;
    const bool has_clicks = model->has_clicks[moment.part];
    struct flight flights[MOST_FLIGHTS];
    const int count = script_flights(show, moment.frame, flights, MOST_FLIGHTS);
    int loudness = 0;
    for (int i = 0; i < int_min(count, MOST_FLIGHTS); i++)
        loudness = int_max(loudness, loudness_of(show, flights[i], has_clicks));
    const bool is_click = has_clicks && loudness % 2 == 1;
    return loudness ? 2 * loudness + !is_click : 0;
}

/* A new hit cuts off the last, even if it is softer. */
static int knock_volume(const struct sound_model *model, int frame)
{
    for (int age = 0; age <= frame && age * KNOCK_FADE < KNOCK_TOP_VOLUME; age++) {
        const int volume = struck_volume(model, frame - age);
        if (volume)
            return int_max(0, volume - age * KNOCK_FADE);
    }
    return 0;
}

struct tia_sound sound_model_at(struct sound_model *model, int frame)
{
    const struct production *production = model->production;
    if (production->has_parts && production->loop) /* all sound starts again with the first part */
        frame %= production->length;
    struct tia_sound sound = song_at(model, frame);
    const int volume = knock_volume(model, frame);
    const bool is_click =
        volume % 2 == 0 && model->has_clicks[production_moment(production, frame).part];
    if (volume)
        sound.channels[model->knock_channel] = (struct tia_channel){
            is_click ? CLICK_WAVEFORM : KNOCK_WAVEFORM,
            (uint8_t)(KNOCK_TOP_PITCH + KNOCK_TOP_VOLUME - volume), (uint8_t)volume};
    return sound;
}
