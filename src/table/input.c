#include "table/input.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>

enum { CHUNK = 1 << 16 };

static const char BOM[] = "\xEF\xBB\xBF";

typedef struct {
    gzFile file; /* zlib passes a plain file through. */
    char bytes[CHUNK];
    size_t length;
} InputFile;

static void input_free(InputFile *input)
{
    if (input->file)
        gzclose(input->file);
    g_free(input);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(InputFile, input_free)

/* Fills the rest of the buffer, as far as the file goes. */
static bool refill(InputFile *input, fire_error **err)
{
    int count = gzread(input->file, input->bytes + input->length, CHUNK - input->length);
    int status;
    gzerror(input->file, &status);
    if (status == Z_ERRNO)
        return fail(err, FIRE_BAD_INPUT, "cannot read it: %s", g_strerror(errno));
    if (status != Z_OK)
        return fail(err, FIRE_BAD_INPUT, "the gzip data is damaged or cut short");
    input->length += (size_t)count;
    return true;
}

static InputFile *input_open(const char *path, fire_error **err)
{
    g_autoptr(InputFile) input = g_new0(InputFile, 1);
    input->file = g_str_equal(path, "-") ? gzdopen(dup(STDIN_FILENO), "r") : gzopen(path, "re");
    if (!input->file)
        return fail_null(err, FIRE_BAD_INPUT, "cannot open it: %s", g_strerror(errno));
    return refill(input, err) ? g_steal_pointer(&input) : NULL;
}

static bool starts_with(const InputFile *input, const char *magic)
{
    return input->length >= strlen(magic) && memcmp(input->bytes, magic, strlen(magic)) == 0;
}

static bool copy_bytes(InputFile *input, Spool *spool, fire_error **err)
{
    while (input->length) {
        fwrite(input->bytes, 1, input->length, spool->file);
        input->length = 0;
        if (!spool_check(spool, err) || !refill(input, err))
            return false;
    }
    return true;
}

/* Text on its way into a spool. */
typedef struct {
    Spool *spool;
    size_t line;
    size_t run; /* Bytes of this line or, in JSON, which may be all one line, of this string. */
    char first; /* The first that is not white space. */
    char last;
} SpooledText;

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool opens_json(char c)
{
    return c == '{' || c == '[';
}

static void put(SpooledText *lines, char c)
{
    if (!is_line_end(c)) {
        putc_unlocked(c, lines->spool->file);
        bool new_string = c == '"' && lines->last != '\\' && opens_json(lines->first);
        lines->run = new_string ? 0 : lines->run + 1;
    } else if (c == '\r' || lines->last != '\r') {
        fputs(is_line_end(lines->last) ? " \n" : "\n", lines->spool->file);
        lines->line++;
        lines->run = 0;
    }
    if (!lines->first && !g_ascii_isspace(c))
        lines->first = c;
    lines->last = c;
}

static bool put_text(SpooledText *lines, const char *text, size_t length, fire_error **err)
{
    bool bom = !lines->first && length >= strlen(BOM) && memcmp(text, BOM, strlen(BOM)) == 0;
    for (size_t i = bom ? strlen(BOM) : 0; i < length; i++)
        if (text[i])
            put(lines, text[i]);
        else
            lines->run++; /* Dropped, but an endless run of them must meet the limit too. */
    if (lines->run > MAX_ROW_BYTES)
        return fail(err, FIRE_BAD_INPUT, "line %zu is longer than the limit of %d MB for a row",
                    lines->line, MAX_ROW_BYTES / 1000000);
    return spool_check(lines->spool, err);
}

static bool copy_text(InputFile *input, GIConv decoder, const char *encoding, SpooledText *lines,
                      fire_error **err)
{
    g_autofree char *text = g_malloc(CHUNK);
    while (input->length) {
        char *from = input->bytes, *to = text;
        size_t room = CHUNK;
        g_iconv(decoder, &from, &input->length, &to, &room);
        if (from == input->bytes)
            return fail(err, FIRE_BAD_INPUT,
                        "line %zu is not %s text; name the file's encoding with --encoding, such "
                        "as windows-1252 or utf-16",
                        lines->line, encoding);

        memmove(input->bytes, from, input->length);
        if (!put_text(lines, text, CHUNK - room, err) || !refill(input, err))
            return false;
    }
    return true;
}

/* A name settles it, since a title may start with a bracket and JSON with a comment. */
static InputKind kind_of_text(const char *path, char first)
{
    if (g_regex_match_simple("\\.[ct]sv(\\.gz)?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return INPUT_DELIMITED;
    if (g_regex_match_simple("\\.(json|jsonl|ndjson)(\\.gz)?$", path,
                             G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return INPUT_JSON;
    return opens_json(first) ? INPUT_JSON : INPUT_DELIMITED;
}

static bool spool_text(InputFile *input, const char *encoding, SpooledText *lines, fire_error **err)
{
    GIConv decoder = g_iconv_open("UTF-8", encoding);
    if (decoder == (GIConv)-1)
        return fail(err, FIRE_BAD_INPUT,
                    "--encoding is \"%s\", expected a name such as windows-1252 or utf-16",
                    encoding);
    bool ok = copy_text(input, decoder, encoding, lines, err);
    g_iconv_close(decoder);
    if (!ok)
        return false;
    if (!lines->first)
        return fail(err, FIRE_BAD_INPUT, "the file is empty");
    fputs(is_line_end(lines->last) ? "" : "\n", lines->spool->file);
    return true;
}

static bool fill(Spool *spool, InputFile *input, const char *path, const char *encoding,
                 InputKind *kind, fire_error **err)
{
    if (starts_with(input, "\xD0\xCF\x11\xE0"))
        return fail(err, FIRE_BAD_INPUT,
                    "this is an xls workbook, or has a password; save it as plain xlsx or CSV");
    if (starts_with(input, "BZh91AY&SY") ||
        starts_with(input, "\xFD"
                           "7zXZ") ||
        starts_with(input, "\x28\xB5\x2F\xFD"))
        return fail(err, FIRE_BAD_INPUT, "it is compressed, but not with gzip; unpack it first");
    /* A Parquet file's first page header follows its magic; "PAR1" alone could be an id. */
    bool parquet = starts_with(input, "PAR1\x15");
    if (parquet || starts_with(input, "PK\3\4")) {
        *kind = parquet ? INPUT_PARQUET : INPUT_WORKBOOK;
        return copy_bytes(input, spool, err);
    }
    SpooledText lines = {spool, .line = 1, .last = '\n'};
    bool ok = spool_text(input, encoding ? encoding : "UTF-8", &lines, err);
    *kind = kind_of_text(path, lines.first);
    return ok;
}

Spool *input_spool(const char *path, const char *encoding, InputKind *kind, fire_error **err)
{
    g_autoptr(InputFile) input = input_open(path, err);
    g_autoptr(Spool) spool = input ? spool_new(err) : NULL;
    if (!spool || !fill(spool, input, path, encoding, kind, err) || !spool_finish(spool, err))
        return NULL;
    return g_steal_pointer(&spool);
}
