#include "lib/base/encoding.h"

#include <string.h>
#include <utf8proc.h>

#include "lib/base/memory.h"

#define UTF8_MARK "\xEF\xBB\xBF"

enum { SMALLEST_ROM = 2048, FIRST_NON_ASCII = 0x80, DOS_END_OF_FILE = 0x1A };
enum { FIRST_SURROGATE = 0xD800, FIRST_LOW_SURROGATE = 0xDC00, LAST_SURROGATE = 0xDFFF };

struct wide_encoding {
    const char *name;
    size_t unit_size;
    bool is_big_endian;
};

enum wide_fault { WIDE_NO_FAULT, WIDE_NOT_TEXT, WIDE_TRUNCATED };

static bool starts_with(const struct buffer *text, const char *prefix)
{
    return text->size >= strlen(prefix) && memcmp(text->data, prefix, strlen(prefix)) == 0;
}

static bool continues_character(uint8_t byte)
{
    return (byte & 0xC0) == 0x80;
}

static bool is_character(uint32_t code)
{
    return code <= 0x10FFFF && (code < FIRST_SURROGATE || code > LAST_SURROGATE);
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
    return code >= least[length] && is_character(code) ? length : 0;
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
static struct wide_encoding wide_encoding_of(const struct buffer *text)
{
    const uint8_t *b = text->data;
    if (text->size >= 4 && memcmp(b, "\xFF\xFE\0\0", 4) == 0)
        return (struct wide_encoding){"UTF-32LE", 4, false};
    if (text->size >= 4 && memcmp(b, "\0\0\xFE\xFF", 4) == 0)
        return (struct wide_encoding){"UTF-32BE", 4, true};
    if (starts_with(text, "\xFF\xFE") || (text->size >= 4 && b[0] && !b[1] && b[2] && !b[3]))
        return (struct wide_encoding){"UTF-16LE", 2, false};
    if (starts_with(text, "\xFE\xFF") || (text->size >= 4 && !b[0] && b[1] && !b[2] && b[3]))
        return (struct wide_encoding){"UTF-16BE", 2, true};
    return (struct wide_encoding){0};
}

static void add_character(struct buffer *utf8, uint32_t code)
{
    uint8_t bytes[4];
    buffer_add(utf8, bytes, (size_t)utf8proc_encode_char((int32_t)code, bytes));
}

/* False if the text ends first. */
static bool take_unit(struct wide_encoding wide, const struct buffer *text, size_t *at,
                      uint32_t *unit)
{
    if (text->size - *at < wide.unit_size)
        return false;
    *unit = 0;
    for (size_t i = 0; i < wide.unit_size; i++)
        *unit = *unit << 8 | text->data[*at + (wide.is_big_endian ? i : wide.unit_size - 1 - i)];
    *at += wide.unit_size;
    return true;
}

/* Appends the characters before the first fault. Not by iconv, which some systems lack. */
static enum wide_fault convert(struct wide_encoding wide, const struct buffer *text,
                               struct buffer *utf8)
{
    for (size_t at = 0; at < text->size;) {
        uint32_t code, low;
        if (!take_unit(wide, text, &at, &code))
            return WIDE_TRUNCATED;
        if (wide.unit_size == 2 && code >= FIRST_SURROGATE && code < FIRST_LOW_SURROGATE) {
            if (!take_unit(wide, text, &at, &low))
                return WIDE_TRUNCATED;
            if (low >= FIRST_LOW_SURROGATE && low <= LAST_SURROGATE)
                code = 0x10000 + ((code - FIRST_SURROGATE) << 10) + (low - FIRST_LOW_SURROGATE);
        }
        if (!is_character(code))
            return WIDE_NOT_TEXT;
        add_character(utf8, code);
    }
    return WIDE_NO_FAULT;
}

/* It is Latin-1 but for these bytes, five of which mean nothing. */
static uint32_t from_windows_1252(uint8_t byte)
{
    static const uint16_t codes[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178,
    };
    return byte - FIRST_NON_ASCII < COUNT_OF(codes) ? codes[byte - FIRST_NON_ASCII] : byte;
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
    struct buffer repaired = {0}, meaning = {0};
    for (size_t i = 0; i < text->size;) {
        const uint8_t *at = text->data + i;
        size_t length = (size_t)encoding_character_size(at, text->size - i);
        if (length)
            buffer_add(&repaired, at, length);
        else
            add_character(&repaired, from_windows_1252(*at));
        i += length ? length : 1;
    }
    add_character(&meaning, from_windows_1252(text->data[first]));
    struct position position = encoding_position(text, first);
    diag_warn_in(diag, file, position.line, position.column,
                 "this is not UTF-8; reading byte 0x%02X as Latin-1 (Windows-1252) \"%s\"",
                 text->data[first], buffer_text(&meaning));
    buffer_free(&meaning);
    replace(text, &repaired);
}

static inline bool is_plain_run(const uint8_t *bytes, size_t size)
{
    uint8_t others = 0;
    for (size_t i = 0; i < size; i++)
        others |= (bytes[i] < ' ' || bytes[i] > '~') & (bytes[i] != '\t' && bytes[i] != '\n');
    return !others;
}

/* ASCII with LF line ends, which is what the stages write. It needs none of the slower passes. */
static bool is_plain(const struct buffer *text)
{
    enum { RUN = 256 }; /* with a fixed length, the compiler tests many bytes at once */
    size_t at = 0;
    while (at + RUN <= text->size && is_plain_run(text->data + at, RUN))
        at += RUN;
    return at + RUN > text->size && is_plain_run(text->data + at, text->size - at);
}

bool encoding_decode(struct buffer *text, const char *file, struct diag *diag)
{
    buffer_add(text, "", 0);
    if (is_plain(text))
        return true;
    const size_t size = text->size;
    const char *kind = binary_kind(text);
    const struct wide_encoding wide = wide_encoding_of(text);
    enum wide_fault fault = WIDE_NO_FAULT;
    if (wide.name) {
        struct buffer utf8 = {0};
        buffer_add(&utf8, "", 0);
        fault = convert(wide, text, &utf8);
        replace(text, &utf8);
    }
    if (fault == WIDE_NOT_TEXT || is_binary(text))
        return refuse_binary(kind, size, file, diag);
    if (fault == WIDE_TRUNCATED)
        return diag_error_in(diag, file, 0, 0, "the %s text is truncated within a character",
                             wide.name);
    tidy_ends(text);
    repair_strays(text, file, diag);
    return true;
}
