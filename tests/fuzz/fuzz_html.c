/* The whole cleaning of a text and of an id, of which HTML is the hard part. */
#include "data/clean.h"
#include "data/ids.h"
#include "fuzz.h"

static void check_plain(const char *text)
{
    g_assert(g_utf8_validate(text, -1, NULL));
    g_assert(!g_ascii_isspace(*text) && !strstr(text, "  ") && !strstr(text, "\n\n"));
    for (const char *at = text; *at; at = g_utf8_next_char(at))
        g_assert(*at == '\n' || !g_unichar_iscntrl(g_utf8_get_char(at)));
    g_autofree char *address = email_in(text);
    g_assert(!address);
}

void fuzz(const char *bytes, size_t length)
{
    g_autofree char *typed = g_utf8_make_valid(bytes, (gssize)length);
    g_autofree char *text = clean_text(typed);
    check_plain(text);

    g_autofree char *user = user_id_of(typed);
    if (user && strlen(user) < 1000) {
        g_autofree char *again = user_id_of(user);
        check_plain(user);
        g_assert(g_strcmp0(user, again) == 0);
    }
}
