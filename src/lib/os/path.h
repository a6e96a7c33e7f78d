/* How the system spells paths. Free the paths that these return. */
#ifndef LIB_OS_PATH_H
#define LIB_OS_PATH_H

#include <stdbool.h>

bool path_is_absolute(const char *path);

/* A relative path starts from the current folder. */
char *path_make_absolute(const char *path);

/* The length of all but the last name, with the closing separator. 0 for a bare name. */
int path_folder_length(const char *path);

/* The file at the end of any symbolic links, there or not. NULL if they lead to a descriptor. */
char *path_follow_links(const char *path);

#endif
