/* Which channel the sounds of sound.asm take. */
#include "lib/vcs/song.h"
#include "romlink/vcs/link/module.h"

enum { DEFAULT_SOUND_CHANNEL = 1 };

static int count_notes(const struct song *song, int channel)
{
    const struct track *track = &song->tracks[channel];
    int notes = 0;
    for (int i = 0; i < track->length; i++) {
        const struct pattern *pattern = &song->patterns[track->order[i]];
        for (int row = 0; row < pattern->length; row++)
            notes += pattern->notes[row].type == NOTE_MELODIC;
    }
    return notes;
}

/* A knock in place of a drum or a rest is missed less than one in place of a note. */
static int sound_channel(const struct scene *scene, const struct song *song)
{
    const json_t *chosen = json_object_get(scene->json, "sound_channel");
    if (chosen)
        return (int)json_number_value(chosen);
    return song && count_notes(song, 0) < count_notes(song, 1) ? 0 : DEFAULT_SOUND_CHANNEL;
}

static bool link_sound(const struct module_job *job)
{
    const json_t *music = json_object_get(job->scene->json, "music");
    struct song *song = music ? song_read(music, AT_SCENE("music"), job->diag) : NULL;
    bool ok = song || !music;
    linkage_define(job->linkage, "pfSoundChannel", sound_channel(job->scene, song));
    song_free(song);
    return ok;
}

static bool has_sound(const struct scene *scene)
{
    return scene->has_sound;
}

const struct vcs_feature sound_feature = {
    .flag = "pfHasSound",
    .sources = {"sound/sound.asm"},
    .is_used = has_sound,
    .needs_hits = has_sound,
    .link = link_sound,
    .is_lasting = true,
};
