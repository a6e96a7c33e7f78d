#include "romlink/file_formats.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"

enum { NO_TARGET = TARGET_COUNT };

static const struct file_format {
    const char *extensions, *content;
    int target; /* whose cartridges may have them */
} file_formats[] = {
    {".a26", "an Atari 2600 cartridge", TARGET_VCS},
    {".ccc", "a CoCo cartridge", TARGET_COCO3},
    {".bin", "a program for LOADM", TARGET_VCS},
    {".a78 .car .col .crt .gb .lnx .nes .sms", "another console's cartridge", NO_TARGET},
    {".dsk .dmk .jvc .os9 .sdf .vdk .vhd", "a disk image", NO_TARGET},
    {".cas .c10", "a cassette", NO_TARGET},
    {".hex .s19 .srec", "records for an EPROM programmer", NO_TARGET},
    {".asm .bas .json .pegs .s .txt", "text", NO_TARGET},
    {".gif .png .mp4 .wav", "a picture, a film or a sound", NO_TARGET},
    {".7z .gz .zip", "an archive", NO_TARGET},
};

static const char *const usual_extensions[TARGET_COUNT] = {
    [TARGET_VCS] = ".bin or .a26",
    [TARGET_COCO3] = ".ccc, or .dsk for a disk",
};

/* `extensions` are in lower case, with a space between them. */
static bool has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    char *word = memory_format("%s ", dot ? dot : "none"), *list = memory_format("%s ", extensions);
    for (char *letter = word; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    const bool found = strstr(list, word);
    free(word);
    free(list);
    return found;
}

bool names_a_disk(const char *path)
{
    return has_extension(path, ".dsk");
}

void check_cartridge_extension(const struct target *target, const char *path, struct diag *diag)
{
    for (int i = 0; i < COUNT_OF(file_formats); i++)
        if (file_formats[i].target != (int)target->id &&
            has_extension(path, file_formats[i].extensions))
            diag_warn_in(diag, path, 0, 0,
                         "\"%s\" promises %s, but this is a %s cartridge; end the name in %s",
                         strrchr(path, '.'), file_formats[i].content, target->name,
                         usual_extensions[target->id]);
}
