#include "data/clean.h"

#include "data/html.h"

enum { PIECE = 256 };

static const char EMAIL_STAND_IN[] = "[e-mail]";

/* A BOM, a soft hyphen, a space with no width, or a mark that reorders text. */
static bool is_invisible(gunichar c)
{
    return c == 0xFEFF || c == 0xAD || c == 0x200B || c == 0x200E || c == 0x200F ||
           (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

/* Of a terminal's colour code, such as ESC[32m, at the start of `text`; or 0. */
static size_t colour_code_length(const char *text)
{
    if (text[0] != '\033' || text[1] != '[')
        return 0;
    size_t length = 2 + strspn(text + 2, "0123456789;?");
    return length + (g_ascii_isalpha(text[length]) != 0);
}

/* Of the ASCII words at the start of `text`, with one space between each and the next. */
static size_t plain_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isgraph(text[length]))
        length += 1 + (text[length + 1] == ' ' && g_ascii_isgraph(text[length + 2]));
    return length;
}

/* Each run of white space and controls becomes one space or, if it had a break, `line_break`. */
static GString *squeeze(const char *text, char line_break)
{
    GString *clean = g_string_sized_new(strlen(text));
    char gap = 0;
    for (size_t length; *text; text += length) {
        length = plain_length(text);
        if (!length) {
            gunichar c = g_utf8_get_char(text);
            size_t code = colour_code_length(text);
            length = code ? code : (size_t)(g_utf8_next_char(text) - text);
            if (code || is_invisible(c))
                continue;
            if (c < 0x80 || g_unichar_isspace(c) || g_unichar_iscntrl(c)) {
                gap = c == '\n' || c == '\r' || c == 0x2028 || gap == line_break ? line_break : ' ';
                continue;
            }
        }
        if (gap && clean->len)
            g_string_append_c(clean, gap);
        gap = 0;
        g_string_append_len(clean, text, (gssize)length);
    }
    return clean;
}

/* Ends before an ASCII character, which never joins the one before it, if one comes soon. */
static size_t piece_length(const char *text)
{
    const char *end = text;
    while (*end && (end - text < PIECE || ((guchar)*end >= 0x80 && end - text < 4 * PIECE)))
        end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

/* Western letters and typographic punctuation are composed already, and most texts have no more. */
static bool may_compose(const char *text)
{
    for (; *text; text++) {
        gunichar c = (guchar)*text >= 0xCC ? g_utf8_get_char(text) : 0;
        if (c && (c < 0x2010 || c > 0x205E))
            return true;
    }
    return false;
}

/* A piece at a time, since GLib's time grows with the square of a text's accents. */
static char *composed(const char *text)
{
    if (!may_compose(text))
        return g_strdup(text);
    GString *whole = g_string_new(NULL);
    for (size_t length; *text; text += length) {
        length = piece_length(text);
        g_autofree char *piece = g_utf8_normalize(text, (gssize)length, G_NORMALIZE_NFC);
        g_string_append(whole, piece);
    }
    return g_string_free(whole, FALSE);
}

char *clean_line(const char *typed)
{
    g_autoptr(GString) line = squeeze(typed, ' ');
    return composed(line->str);
}

static bool in_address(char c, const char *marks)
{
    return g_ascii_isalnum(c) || (guchar)c >= 0x80 || (c && strchr(marks, c));
}

/* Finds name@host.ending, and sets *end to just after it. */
static const char *find_email(const char *text, const char **end)
{
    for (const char *at = text; (at = strchr(at, '@')); at++) {
        const char *start = at;
        while (start > text && in_address(start[-1], "._%+-"))
            start--;
        *end = NULL;
        for (const char *host = at + 1; in_address(*host, ".-"); host++)
            if (*host == '.' && host > at + 1 && g_ascii_isalpha(host[1]) &&
                g_ascii_isalpha(host[2]))
                *end = host + 1;
        if (start == at || !*end)
            continue;
        while (g_ascii_isalpha(**end))
            (*end)++;
        return start;
    }
    return NULL;
}

char *email_in(const char *text)
{
    const char *end, *start = find_email(text, &end);
    return start ? g_strndup(start, (size_t)(end - start)) : NULL;
}

static char *without_emails(const char *text)
{
    GString *kept = g_string_new(NULL);
    for (const char *start, *end; (start = find_email(text, &end)); text = end)
        g_string_append(g_string_append_len(kept, text, start - text), EMAIL_STAND_IN);
    return g_string_free(g_string_append(kept, text), FALSE);
}

char *clean_folded(const char *typed)
{
    g_autofree char *line = clean_line(typed);
    return g_utf8_casefold(line, -1);
}

char *clean_text(const char *typed)
{
    g_autoptr(GString) plain = g_string_new(typed);
    html_strip(plain);
    g_autoptr(GString) squeezed = squeeze(plain->str, '\n');
    g_autofree char *text = composed(squeezed->str);
    return strchr(text, '@') ? without_emails(text) : g_steal_pointer(&text);
}

bool is_number(const char *text)
{
    text += *text == '-' || *text == '+';
    return strpbrk(text, "0123456789") && !text[strspn(text, "0123456789.,")];
}
