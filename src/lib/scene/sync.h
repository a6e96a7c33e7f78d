/* A scene's "sync": which frames are the beats. */
#ifndef LIB_SCENE_SYNC_H
#define LIB_SCENE_SYNC_H

#include <jansson.h>
#include <stdbool.h>

/* Where the beats come from. */
enum sync_source { SYNC_NONE, SYNC_FRAMES, SYNC_ROWS, SYNC_CHANNEL };

struct sync {
    enum sync_source source;
    int number; /* the frames or rows from one beat to the next, or the channel */
    int offset; /* frames by which every beat is later */
};

/* From a scene in normal form, or the keys of one that are done. */
struct sync sync_read(const json_t *scene);

static inline bool sync_follows_song(struct sync sync)
{
    return sync.source == SYNC_ROWS || sync.source == SYNC_CHANNEL;
}

#endif
