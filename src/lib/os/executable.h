/* Programs on the disk: finding this one and others. Free the paths that these return. */
#ifndef LIB_OS_EXECUTABLE_H
#define LIB_OS_EXECUTABLE_H

/* The running executable, through any symbolic link. NULL, with errno set, if it is not known. */
char *executable_own_path(void);

/* These give an absolute path, or NULL if there is no such program. */
char *executable_at(const char *path);
char *executable_search(const char *name); /* in PATH, and where the system keeps its games */

/* Runs a program in place of this one. It returns only after a failure, with errno set. */
void executable_become(const char *path, char *const *arguments);

#endif
