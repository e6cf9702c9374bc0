#include "extract/quotes.h"

#include <glib.h>
#include <string.h>

bool is_unspaced(uint32_t character)
{
    if (character < 0x80)
        return false;
    GUnicodeScript script = g_unichar_get_script(character);
    return script == G_UNICODE_SCRIPT_HAN || script == G_UNICODE_SCRIPT_HIRAGANA ||
           script == G_UNICODE_SCRIPT_KATAKANA ||
           g_unichar_break_type(character) == G_UNICODE_BREAK_COMPLEX_CONTEXT;
}

static bool counts(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isalnum(character) || g_unichar_ismark(character);
}

static const char *skip_others(const char *at, const char *end)
{
    while (at < end && !counts(at))
        at = g_utf8_next_char(at);
    return at;
}

/* If the quote starts at `at`, *after is where its last letter ends. */
static bool match(const char *at, const char *end, const char *quote, const char **after)
{
    const char *quote_end = quote + strlen(quote), *start = at;
    while ((quote = skip_others(quote, quote_end)) < quote_end) {
        at = skip_others(at, end);
        if (at == end ||
            g_unichar_tolower(g_utf8_get_char(at)) != g_unichar_tolower(g_utf8_get_char(quote)))
            return false;
        at = g_utf8_next_char(at);
        quote = g_utf8_next_char(quote);
    }
    *after = at;
    return at > start;
}

/* "clean" is no quote from "unclean". */
static bool splits_a_word(const char *text, const char *at)
{
    return at > text && counts(at) && counts(g_utf8_prev_char(at)) &&
           !is_unspaced(g_utf8_get_char(at)) && !is_unspaced(g_utf8_get_char(g_utf8_prev_char(at)));
}

bool quote_locate(const char *text, Span piece, const char *quote, Span *found)
{
    const char *first = text + piece.start, *end = text + piece.end;
    for (const char *at = first; (at = skip_others(at, end)) < end; at = g_utf8_next_char(at)) {
        const char *after;
        if (!splits_a_word(first, at) && match(at, end, quote, &after) &&
            (after == end || !splits_a_word(first, after))) {
            *found = (Span){at - text, after - text};
            return true;
        }
    }
    return false;
}
