/* A tool of the build: writes the stand-in system ROM to standard output. */
#include <stdio.h>

#include "lib/os/file.h"
#include "verify/coco3/system.h"

int main(void)
{
    struct diag diag = {0};
    uint8_t image[COCO3_SYSTEM_BYTES];
    if (coco3_system_rom(image, &diag) && file_write_binary(NULL, image, sizeof image, &diag))
        return 0;
    fprintf(stderr, "%s: %s\n", diag.where, diag.message);
    return 1;
}
