#include "common/encoding.h"

#include <iconv.h>
#include <string.h>

enum { SMALLEST_ROM = 2048 };

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* By its byte-order mark or, without one, by the zeros in its first two characters. */
static const char *utf16_kind(const uint8_t *bytes, size_t size)
{
    if (starts_with(bytes, size, "\xFF\xFE") ||
        (size >= 4 && bytes[0] && !bytes[1] && bytes[2] && !bytes[3]))
        return "UTF-16LE";
    if (starts_with(bytes, size, "\xFE\xFF") ||
        (size >= 4 && !bytes[0] && bytes[1] && !bytes[2] && bytes[3]))
        return "UTF-16BE";
    return NULL;
}

static bool convert(const char *kind, const uint8_t *bytes, size_t size, struct buffer *utf8)
{
    iconv_t converter = iconv_open("UTF-8", kind);
    if (converter == (iconv_t)-1)
        return false;
    for (char *in = (char *)bytes; size > 0;) {
        char chunk[4096], *out = chunk;
        size_t room = sizeof chunk;
        iconv(converter, &in, &size, &out, &room);
        if (out == chunk)
            break;
        buffer_add(utf8, chunk, (size_t)(out - chunk));
    }
    iconv_close(converter);
    return size == 0;
}

static void add_lines(const uint8_t *bytes, size_t size, struct buffer *text)
{
    const uint8_t *end = bytes + size;
    if (starts_with(bytes, size, "\xEF\xBB\xBF"))
        bytes += 3;
    for (const uint8_t *cr; (cr = memchr(bytes, '\r', (size_t)(end - bytes))); bytes = cr + 1) {
        buffer_add(text, bytes, (size_t)(cr - bytes));
        if (cr + 1 == end || cr[1] != '\n')
            buffer_add_byte(text, '\n');
    }
    buffer_add(text, bytes, (size_t)(end - bytes));
}

static bool refuse_binary(const uint8_t *bytes, size_t size, const char *file, struct diag *diag)
{
    const char *kind = starts_with(bytes, size, "\x89PNG") ? "a PNG picture"
                       : starts_with(bytes, size, "GIF8")  ? "a GIF picture"
                       : size % SMALLEST_ROM == 0          ? "a cartridge ROM"
                                                           : "binary data";
    return diag_error_in(diag, file, 0, 0, "this looks like %s (%zu bytes), not text", kind, size);
}

bool encoding_decode(const uint8_t *bytes, size_t size, const char *file, struct buffer *text,
                     struct diag *diag)
{
    buffer_add(text, "", 0);
    if (size == 0)
        return true;
    const char *kind = utf16_kind(bytes, size);
    struct buffer utf8 = {0};
    bool is_text = kind ? convert(kind, bytes, size, &utf8) && !memchr(utf8.data, 0, utf8.size)
                        : !memchr(bytes, 0, size);
    if (is_text)
        add_lines(kind ? utf8.data : bytes, kind ? utf8.size : size, text);
    buffer_free(&utf8);
    return is_text || refuse_binary(bytes, size, file, diag);
}
