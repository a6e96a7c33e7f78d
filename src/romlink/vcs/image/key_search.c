#include "romlink/vcs/image/key_search.h"

#include "romlink/vcs/image/image_bytes.h"
#include "romlink/vcs/image/signatures.h"

/* The step is odd, so it visits every key, and each of the first few changes all kinds of table. */
enum { KEYS = 256, KEY_STEP = 41 };

static const char *mistaken_type(const struct vcs_image *image)
{
    return signature_found(image->bytes.data, image->bytes.size);
}

static bool link_with_key(struct vcs_image *image, int key, struct diag *diag)
{
    return vcs_image_lay_out(image, key, diag) && image_write_bytes(image, diag);
}

bool link_with_best_key(struct vcs_image *image, struct diag *diag)
{
    if (!link_with_key(image, 0, diag))
        return false;
    if (!mistaken_type(image))
        return true;
    struct diag quiet = {0};
    for (int i = 1; i < KEYS; i++)
        if (link_with_key(image, i * KEY_STEP % KEYS, &quiet) && !mistaken_type(image))
            return true;
    link_with_key(image, 0, &quiet);
    diag_warn(diag, NULL,
              "emulators may take the cartridge for type %s, however it is laid out; "
              "--pro FILE tells Stella its true type",
              mistaken_type(image));
    return true;
}
