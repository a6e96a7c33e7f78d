/* The studio's worker: serves one request, given as JSON on standard input, and ends. */
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/os/file.h"
#include "pegfall/studio/actions.h"
#include "pegfall/studio/replies.h"

static struct diag diag;
static bool succeeded;

/* At exit, since under WASI a damaged PNG ends the program: see lib/os/wasi/include/setjmp.h. */
static void report_failure(void)
{
    if (!succeeded)
        diag_report_error(&diag);
}

int main(void)
{
    reply_with_diagnostics(&diag);
    atexit(report_failure);
    struct buffer text = {0};
    if (!file_read(NULL, MAX_INPUT_BYTES, &text, &diag))
        return EXIT_FAILURE;
    json_t *request = json_loads(buffer_text(&text), 0, NULL);
    succeeded =
        request ? studio_serve(request, &diag) : diag_error(&diag, NULL, "the request is not JSON");
    json_decref(request);
    buffer_free(&text);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
