#include "extract/llm/passage.h"

#include <string.h>

enum { LONGEST_CLAUSE = 40, NEGATION_REACH = 3 };

static bool is_letter(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return character < 0x80 ? g_ascii_isalnum(character)
                            : g_unichar_isalnum(character) || g_unichar_ismark(character);
}

static bool is_spaced_letter(const char *at)
{
    return is_letter(at) && !is_unspaced(g_utf8_get_char(at));
}

static bool ends_a_clause(const char *at)
{
    static const char marks[] = "\n.,;:!?()…—。、，；：！？،؟।";
    return g_utf8_strchr(marks, -1, g_utf8_get_char(at)) != NULL;
}

/* Sets *next to where the following word may start, which for a pair is inside this one. */
static const char *end_of_word(const char *at, const char **next)
{
    const char *end = g_utf8_next_char(at);
    if (!is_spaced_letter(at)) {
        *next = end;
        return is_letter(end) && !is_spaced_letter(end) ? g_utf8_next_char(end) : end;
    }
    while (is_spaced_letter(end) || g_str_has_prefix(end, "'t"))
        end = g_utf8_next_char(end);
    return *next = end;
}

static uint64_t key_of(const char *start, const char *end, GString *scratch)
{
    g_string_truncate(scratch, 0);
    for (const char *at = start; at < end; at = g_utf8_next_char(at))
        g_string_append_unichar(scratch, g_unichar_tolower(g_utf8_get_char(at)));
    return dictionary_key(scratch->str, scratch->len);
}

/* Returns where the next clause starts. */
static uint32_t close_clause(GArray *terms, uint32_t first)
{
    uint32_t negated_until = 0;
    for (uint32_t t = first; t < terms->len; t++) {
        Term *term = &g_array_index(terms, Term, t);
        const Meaning *meaning = dictionary_find(term->key);
        term->first = first;
        term->end = terms->len;
        if (meaning)
            term->english_tone = t < negated_until ? -meaning->tone : meaning->tone;
        if (meaning && meaning->traits & NEGATES)
            negated_until = t + 1 + NEGATION_REACH;
    }
    return terms->len;
}

void passage_read(GArray *terms, const char *text)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    g_array_set_size(terms, 0);
    uint32_t first = 0;
    for (const char *at = text, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        if (is_letter(at)) {
            const char *end = end_of_word(at, &next);
            Term term = {key_of(at, end, scratch), {at - text, end - text}};
            const Meaning *meaning = dictionary_find(term.key);
            if ((meaning && meaning->classes & BOUNDARY) || terms->len - first >= LONGEST_CLAUSE)
                first = close_clause(terms, first);
            g_array_append_val(terms, term);
        } else if (*at != ' ' && ends_a_clause(at)) {
            first = close_clause(terms, first);
        }
    }
    close_clause(terms, first);
}
