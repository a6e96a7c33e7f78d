/* The studio's worker: serves one request, given as JSON on standard input, and ends. */
#include <setjmp.h>
#include <stdlib.h>

#include "lib/base/bounds.h"
#include "lib/os/file.h"
#include "pegfall/studio/actions.h"
#include "pegfall/studio/replies.h"

static struct diag diag;

/* Where a damaged PNG leads under WASI: see lib/os/wasi/include/setjmp.h. */
void longjmp(jmp_buf buffer, int value)
{
    (void)buffer, (void)value;
    diag_report_error(&diag);
    exit(EXIT_FAILURE);
}

static bool serve(const struct buffer *text)
{
    json_t *request = json_loads(buffer_text(text), 0, NULL);
    const bool ok =
        request ? studio_serve(request, &diag) : diag_error(&diag, NULL, "the request is not JSON");
    json_decref(request);
    return ok;
}

int main(void)
{
    struct buffer text = {0};
    reply_with_diagnostics(&diag);
    const bool ok = file_read(NULL, MAX_INPUT_BYTES, &text, &diag) && serve(&text);
    if (!ok)
        diag_report_error(&diag);
    buffer_free(&text);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
