#include "llm/plain_text.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { MOST_WORDS = 7, MOST_CHARACTERS = 60 };

/* "example.com", but not "3.5" or "a.m." */
static bool has_host_name(const char *text)
{
    for (const char *dot = strchr(text, '.'); dot; dot = strchr(dot + 1, '.'))
        if (dot > text && g_ascii_isalnum(dot[-1]) && g_ascii_islower(dot[1]) &&
            g_ascii_islower(dot[2]))
            return true;
    return false;
}

char *plain_sentence(const char *text)
{
    if (strpbrk(text, "<>{}[]\\`@") || strstr(text, "://") || has_host_name(text))
        return NULL;

    g_autoptr(GString) line = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isspace(character) && !g_unichar_iscntrl(character))
            g_string_append_unichar(line, character);
        else if (line->len > 0 && line->str[line->len - 1] != ' ')
            g_string_append_c(line, ' ');
    }
    return line->len > 0 ? g_strdup(g_strchomp(line->str)) : NULL;
}

static bool is_phrase(const char *text)
{
    size_t words = 1, letters = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        words += *at == ' ';
        letters += g_unichar_isalpha(g_utf8_get_char(at));
    }
    return letters > 0 && words <= MOST_WORDS && g_utf8_strlen(text, -1) <= MOST_CHARACTERS &&
           !strpbrk(text, "\"!?:;=|*#") && !strstr(text, " ,") &&
           !g_strv_contains((const char *[]){"none", "n/a", "null", "unknown", NULL}, text);
}

/* Small models put phrases in single quotes. An apostrophe has a letter on each side. */
static void blank_quotation_marks(char *text)
{
    for (char *mark = strchr(text, '\''); mark; mark = strchr(mark + 1, '\''))
        if (mark == text || mark[-1] == ' ' || !g_ascii_isalpha(mark[1]))
            *mark = ' ';
}

char *plain_phrase(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    blank_quotation_marks(lower);
    g_strchomp(lower);
    if (g_str_has_suffix(lower, ".") || g_str_has_suffix(lower, ","))
        lower[strlen(lower) - 1] = '\0';

    g_autofree char *phrase = plain_sentence(g_strdelimit(lower, "_", ' '));
    return phrase && is_phrase(phrase) ? g_steal_pointer(&phrase) : NULL;
}
