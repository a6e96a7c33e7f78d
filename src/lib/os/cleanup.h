/*
 * What must not outlive a run that a signal ends: temporary files and folders, child processes.
 * Whoever registers a thing also removes it when all goes well, and then forgets it.
 */
#ifndef LIB_OS_CLEANUP_H
#define LIB_OS_CLEANUP_H

/* `undo` must be safe in a signal handler. `thing` is borrowed until it is forgotten. */
void cleanup_add(void (*undo)(void *thing), void *thing);
void cleanup_forget(const void *thing);

/* For a forked child, which must leave its parent's things alone. */
void cleanup_forget_all(void);

/* Undoes each thing, the newest first. Safe in a signal handler. */
void cleanup_now(void);

#endif
