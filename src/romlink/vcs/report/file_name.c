#include "romlink/vcs/report/file_name.h"

#include <string.h>
#include <strings.h>

#include "lib/base/memory.h"
#include "lib/os/path.h"

#define SEPARATORS " _-"
#define OPENERS SEPARATORS "([<"
#define CLOSERS SEPARATORS ")]>."

/* The first of these that the name holds decides. A separator may stand before the suffix. */
static const struct name_rule {
    const char *word, *suffix, *standard;
    bool must_close; /* a separator, a closing bracket or the end must follow */
} rules[] = {
    {"ntsc", "50", "ntsc50", false},   {"pal", "n", "ntsc50", true}, {"pal", "60", "pal60", false},
    {"secam", "60", "secam60", false}, {"ntsc", "", "ntsc", true},   {"pal", "m", "ntsc", true},
    {"pal", "", "pal", true},          {"secam", "", "secam", true},
};

/* The length of the rule's match at `text`, or 0. */
static size_t match(const struct name_rule *rule, const char *text)
{
    size_t length = strlen(rule->word);
    if (strncasecmp(text, rule->word, length) != 0)
        return 0;
    length += *rule->suffix && text[length] && strchr(SEPARATORS, text[length]);
    if (strncasecmp(text + length, rule->suffix, strlen(rule->suffix)) != 0)
        return 0;
    length += strlen(rule->suffix);
    return !rule->must_close || strchr(CLOSERS, text[length]) ? length : 0;
}

void check_file_name(const struct scene *scene, const char *path, struct diag *diag)
{
    for (const struct name_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++)
        for (const char *at = path + path_folder_length(path); (at = strpbrk(at, OPENERS));) {
            size_t length = match(rule, ++at);
            if (length > 0 && strcmp(rule->standard, scene->tv->name) != 0)
                diag_warn_in(diag, path, 0, 0,
                             "\"%.*s\" in the name makes emulators play it as %s, but \"tv\" is %s",
                             (int)length, at, rule->standard, scene->tv->name);
            if (length > 0)
                return;
        }
}
