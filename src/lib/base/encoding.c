#include "lib/base/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#include "lib/base/memory.h"

#define UTF8_MARK "\xEF\xBB\xBF"

enum { SMALLEST_ROM = 2048, FIRST_NON_ASCII = 0x80, DOS_END_OF_FILE = 0x1A };

static bool starts_with(const struct buffer *text, const char *prefix)
{
    return text->size >= strlen(prefix) && memcmp(text->data, prefix, strlen(prefix)) == 0;
}

static bool continues_character(uint8_t byte)
{
    return (byte & 0xC0) == 0x80;
}

int encoding_character_size(const uint8_t *bytes, size_t size)
{
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (*bytes < FIRST_NON_ASCII)
        return 1;
    int length = *bytes >= 0xF0 ? 4 : *bytes >= 0xE0 ? 3 : 2;
    if (continues_character(*bytes) || (size_t)length > size)
        return 0;
    uint32_t code = *bytes & 0xFF >> length;
    for (int i = 1; i < length; i++) {
        if (!continues_character(bytes[i]))
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

struct position encoding_position(const struct buffer *text, size_t offset)
{
    struct position position = {1, 1};
    for (size_t i = 0; i < offset; i++)
        if (text->data[i] == '\n')
            position = (struct position){position.line + 1, 1};
        else
            position.column += !continues_character(text->data[i]);
    return position;
}

/* By its byte-order mark or, without one, by the zeros in its first two characters. */
static const char *wide_kind(const struct buffer *text)
{
    const uint8_t *b = text->data;
    if (text->size >= 4 && memcmp(b, "\xFF\xFE\0\0", 4) == 0)
        return "UTF-32LE";
    if (text->size >= 4 && memcmp(b, "\0\0\xFE\xFF", 4) == 0)
        return "UTF-32BE";
    if (starts_with(text, "\xFF\xFE") || (text->size >= 4 && b[0] && !b[1] && b[2] && !b[3]))
        return "UTF-16LE";
    if (starts_with(text, "\xFE\xFF") || (text->size >= 4 && !b[0] && b[1] && !b[2] && b[3]))
        return "UTF-16BE";
    return NULL;
}

/* Appends what it can, and returns why it stopped: 0 at the end, or else an errno. */
static int convert(const char *kind, const uint8_t *bytes, size_t size, struct buffer *utf8)
{
    iconv_t converter = iconv_open("UTF-8", kind);
    if (converter == (iconv_t)-1)
        return ENOSYS;
    int reason = E2BIG;
    for (char *in = (char *)bytes; reason == E2BIG;) {
        char chunk[1 << 16], *out = chunk;
        size_t room = sizeof chunk;
        reason = iconv(converter, &in, &size, &out, &room) == (size_t)-1 ? errno : 0;
        buffer_add(utf8, chunk, (size_t)(out - chunk));
    }
    iconv_close(converter);
    return reason;
}

static void replace(struct buffer *text, const struct buffer *by)
{
    buffer_free(text);
    *text = *by;
}

/* How many bytes belong to no UTF-8 character. */
static size_t count_strays(const struct buffer *text, size_t *first)
{
    size_t count = 0;
    for (size_t i = 0; i < text->size; i++) {
        if (text->data[i] < FIRST_NON_ASCII)
            continue;
        int length = encoding_character_size(text->data + i, text->size - i);
        if (length > 0)
            i += (size_t)length - 1;
        else if (count++ == 0)
            *first = i;
    }
    return count;
}

/* A few control characters are a slip, which the reader of the text can point to. */
static bool is_binary(const struct buffer *text)
{
    size_t controls = 0, first;
    for (size_t i = 0; i < text->size; i++)
        controls += text->data[i] < '\t' || (text->data[i] > '\r' && text->data[i] < ' ');
    return memchr(text->data, 0, text->size) || controls > 3 + text->size / 32 ||
           count_strays(text, &first) > 256 + text->size / 2;
}

/* PowerShell pipes and redirects a ROM as if it were text, which changes its size. */
static bool refuse_binary(const char *kind, size_t size, const char *file, struct diag *diag)
{
    if (!kind)
        kind = size % SMALLEST_ROM == 0 ? "a cartridge ROM" : "a ROM or other binary data";
    return diag_error_in(diag, file, 0, 0, "this looks like %s (%zu bytes), not text", kind, size);
}

static const char *binary_kind(const struct buffer *text)
{
    static const char *const kinds[][2] = {
        {"\x89PNG", "a PNG picture"},   {"GIF89a", "a GIF picture"},
        {"\x1F\x8B", "a gzip archive"}, {"PK\3\4", "a zip archive or an office file"},
        {"\177ELF", "a program"},
    };
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (starts_with(text, kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

/* Marks pile up when one tool keeps a file's and the next adds its own. */
static void tidy_ends(struct buffer *text)
{
    const uint8_t *in = text->data, *end = in + text->size;
    uint8_t *out = text->data;
    while (strncmp((const char *)in, UTF8_MARK, strlen(UTF8_MARK)) == 0)
        in += strlen(UTF8_MARK);
    if (in < end && end[-1] == DOS_END_OF_FILE)
        end--;
    while (in < end) {
        if (*in != '\r') {
            *out++ = *in++;
            continue;
        }
        size_t returns = strspn((const char *)in, "\r");
        in += returns;
        if (*in != '\n') { /* CR CR LF is one line's end, converted twice */
            memset(out, '\n', returns);
            out += returns;
        }
    }
    *out = '\0';
    text->size = (size_t)(out - text->data);
}

/* What older Windows editors save is the likeliest guess, but it is a guess. */
static void repair_strays(struct buffer *text, const char *file, struct diag *diag)
{
    size_t first = 0;
    if (count_strays(text, &first) == 0)
        return;
    struct buffer repaired = {0}, meanings[FIRST_NON_ASCII] = {0};
    for (size_t i = 0; i < text->size;) {
        const uint8_t *at = text->data + i;
        size_t length = (size_t)encoding_character_size(at, text->size - i);
        struct buffer *meaning = &meanings[*at % FIRST_NON_ASCII];
        if (!length && !meaning->size && convert("CP1252", at, 1, meaning) != 0)
            buffer_add_text(meaning, "\uFFFD");
        buffer_add(&repaired, length ? at : meaning->data, length ? length : meaning->size);
        i += length ? length : 1;
    }
    struct position position = encoding_position(text, first);
    diag_warn_in(diag, file, position.line, position.column,
                 "this is not UTF-8; reading byte 0x%02X as Latin-1 (Windows-1252) \"%s\"",
                 text->data[first], buffer_text(&meanings[text->data[first] % FIRST_NON_ASCII]));
    for (int i = 0; i < COUNT_OF(meanings); i++)
        buffer_free(&meanings[i]);
    replace(text, &repaired);
}

/* ASCII with LF line ends, which is what the stages write. It needs none of the slower passes. */
static bool is_plain(const struct buffer *text)
{
    static const char plain[] = "\t\n !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~";
    return strspn(buffer_text(text), plain) == text->size;
}

bool encoding_decode(struct buffer *text, const char *file, struct diag *diag)
{
    buffer_add(text, "", 0);
    if (is_plain(text))
        return true;
    const size_t size = text->size;
    const char *wide = wide_kind(text), *kind = binary_kind(text);
    int fault = 0;
    if (wide) {
        struct buffer utf8 = {0};
        buffer_add(&utf8, "", 0);
        fault = convert(wide, text->data, size, &utf8);
        replace(text, &utf8);
    }
    if (fault == ENOSYS)
        return diag_error_in(diag, file, 0, 0, "this system cannot read %s; save it as UTF-8",
                             wide);
    if (fault == EILSEQ || is_binary(text))
        return refuse_binary(kind, size, file, diag);
    if (fault)
        return diag_error_in(diag, file, 0, 0, "the %s text is truncated within a character", wide);
    tidy_ends(text);
    repair_strays(text, file, diag);
    return true;
}
