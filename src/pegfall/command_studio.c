/* pegfall studio: opens the studio's page in a browser. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/memory.h"
#include "lib/cli/cli.h"
#include "lib/os/executable.h"
#include "lib/os/file.h"
#include "lib/os/path.h"
#include "pegfall/commands.h"

static bool wants_path;

static const struct cli_spec spec = {
    .name = "pegfall studio",
    .usage = "[--path]",
    .summary = "Open the studio, a page in which to paint, aim and play a 2600 show, in a browser.",
    .options =
        (const struct cli_option[]){
            {"path", NULL, "only print where the page is", .flag = &wants_path}, {0}},
};

/* From this program's folder: in an install, and in the source tree. */
static const char *const places[] = {"../../share/pegfall/studio", "../build/studio"};

/* Those of a free desktop, macOS and Windows. */
static const char *const openers[] = {"xdg-open", "open", "explorer"};

static char *find_page(struct diag *diag)
{
    char *own = executable_own_path(), *page = NULL;
    for (int i = 0; own && !page && i < COUNT_OF(places); i++) {
        page = memory_format("%.*s%s/index.html", path_folder_length(own), own, places[i]);
        if (disk_look_up(page).type != DISK_FILE) {
            free(page);
            page = NULL;
        }
    }
    free(own);
    if (!page) {
        diag_error(diag, NULL, "this pegfall was built without the studio");
        diag_hint(diag, "in the source tree, run make setup studio, and then install again");
    }
    return page;
}

static char *find_browser(void)
{
    const char *chosen = getenv("BROWSER");
    if (chosen && *chosen)
        return path_folder_length(chosen) ? executable_at(chosen) : executable_search(chosen);
    char *found = NULL;
    for (int i = 0; !found && i < COUNT_OF(openers); i++)
        found = executable_search(openers[i]);
    return found;
}

/* Returns only after a failure. */
static bool open_page(char *page, struct diag *diag)
{
    char *browser = find_browser();
    if (browser) {
        executable_become(browser, (char *[]){browser, page, NULL});
        diag_error_in(diag, browser, 0, 0, "cannot run it: %s", strerror(errno));
    } else {
        diag_error(diag, NULL, "found no browser");
    }
    free(browser);
    return diag_hint(diag, "set BROWSER to one, or open %s yourself", page);
}

static bool print_path(const char *page, struct diag *diag)
{
    return file_write(NULL, page, strlen(page), diag) && file_write(NULL, "\n", 1, diag);
}

int command_studio(int argc, char **argv)
{
    struct cli_args args;
    int status;
    if (!cli_start(&spec, argc, argv, &args, &status))
        return status;
    char *page = find_page(&args.diag);
    const bool ok =
        page && (wants_path ? print_path(page, &args.diag) : open_page(page, &args.diag));
    free(page);
    return cli_finish(&args.diag, ok);
}
