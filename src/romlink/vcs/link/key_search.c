#include "romlink/vcs/link/key_search.h"

#include "romlink/vcs/link/overflow.h"
#include "romlink/vcs/link/signatures.h"

enum { KEYS = 256 };

static const char *mistaken_type(const struct vcs_image *image)
{
    return signature_found(image->bytes.data, image->bytes.size);
}

bool link_with_best_key(struct vcs_image *image, struct diag *diag)
{
    if (!vcs_image_link(image, 0, diag))
        return image->usage.excess_bytes > 0 && overflow_report(image, diag);
    if (!mistaken_type(image))
        return true;
    struct diag quiet = {0};
    for (int key = 1; key < KEYS; key++)
        if (vcs_image_link(image, key, &quiet) && !mistaken_type(image))
            return true;
    vcs_image_link(image, 0, &quiet);
    diag_warn(diag, NULL,
              "emulators may take the cartridge for type %s, however it is laid out; "
              "--pro FILE tells Stella its true type",
              mistaken_type(image));
    return true;
}
