#include "data/html.h"

#include "base/resource.h"

#include <stdbool.h>

enum {
    LONGEST_TAG = 2000,
    LONGEST_NAME = 12,
    ESCAPINGS = 3, /* Each program on the way may have escaped the text again: "&amp;#39;". */
};

static const char BLOCK_TAGS[] =
    " blockquote body br dd div dl dt h1 h2 h3 h4 h5 h6 head hr html li"
    " ol p pre section table tbody td th thead tr ul ";
static const char INLINE_TAGS[] =
    " a abbr b big center cite code del em font i iframe img input ins"
    " mark meta q s script small span strike strong style sub sup u wbr ";

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (length <= LONGEST_NAME && g_ascii_isalnum(text[length]))
        length++;
    return length;
}

static bool is_among(const char *tags, const char *name, size_t length)
{
    char spaced[LONGEST_NAME + 4];
    g_snprintf(spaced, sizeof spaced, " %.*s ", (int)length, name);
    return strcasestr(tags, spaced);
}

/* Each of these takes what starts at `at`, if it is theirs, and returns its length or else 0. */

static size_t take_tag(const char *at, GString *plain)
{
    const char *name = at + 1 + (at[1] == '/');
    const char *rest = name + name_length(name);
    const char *end = rest;
    while (*end && *end != '<' && *end != '>' && end - at < LONGEST_TAG)
        end++;
    if (*end != '>')
        return 0;

    bool bare = rest + strspn(rest, " \n/") == end;
    bool has_attributes = g_ascii_isspace(*rest) && memchr(rest, '=', (size_t)(end - rest));
    bool block = is_among(BLOCK_TAGS, name, (size_t)(rest - name));
    bool tag =
        (bare || has_attributes) && (block || is_among(INLINE_TAGS, name, (size_t)(rest - name)));
    if (!tag && !g_str_has_prefix(at, "<!--"))
        return 0;
    if (block)
        g_string_append_c(plain, '\n');
    return (size_t)(end + 1 - at);
}

static gunichar named_character(const char *name, size_t length)
{
    const char *table = resource_text("src/data/entities.txt");
    char entry[LONGEST_NAME + 3];
    g_snprintf(entry, sizeof entry, "%.*s=", (int)length, name);
    for (const char *found = table; (found = strstr(found, entry)); found++)
        if (found == table || g_ascii_isspace(found[-1]))
            return (gunichar)g_ascii_strtoull(found + length + 1, NULL, 10);
    return 0;
}

static gunichar numbered_character(const char *digits, size_t length)
{
    bool hexadecimal = g_ascii_tolower(*digits) == 'x';
    char *end;
    guint64 number = g_ascii_strtoull(digits + hexadecimal, &end, hexadecimal ? 16 : 10);
    if (end != digits + length || number > 0x10FFFF || !g_unichar_validate((gunichar)number))
        return 0;
    if (number < 0x80 || number > 0x9F)
        return (gunichar)number;

    /* HTML reads these numbers as Windows does: &#146; is an apostrophe. */
    g_autofree char *text =
        g_convert(&(char){(char)number}, 1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
    return text ? g_utf8_get_char(text) : ' ';
}

static size_t take_entity(const char *at, GString *plain)
{
    const char *name = at + 1 + (at[1] == '#');
    size_t length = name_length(name);
    if (length == 0 || name[length] != ';')
        return 0;
    gunichar c = at[1] == '#' ? numbered_character(name, length) : named_character(name, length);
    if (!c)
        return 0;
    g_string_append_unichar(plain, c);
    return (size_t)(name + length + 1 - at);
}

static bool strip_once(GString *text)
{
    g_autoptr(GString) plain = g_string_sized_new(text->len);
    bool changed = false;
    for (const char *at = text->str; *at;) {
        size_t taken = *at == '<' ? take_tag(at, plain) : *at == '&' ? take_entity(at, plain) : 0;
        changed |= taken > 0;
        if (!taken) {
            taken = 1 + strcspn(at + 1, "<&");
            g_string_append_len(plain, at, (gssize)taken);
        }
        at += taken;
    }
    g_string_assign(text, plain->str);
    return changed;
}

void html_strip(GString *text)
{
    for (int pass = 0; pass < ESCAPINGS; pass++)
        if (!strpbrk(text->str, "<&") || !strip_once(text))
            break;
}
