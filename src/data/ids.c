#include "data/ids.h"

#include "base/limits.h"
#include "data/clean.h"
#include "data/column_aliases.h"

#include <glib.h>

char *item_id_of(const char *typed)
{
    if (!typed)
        return NULL;
    g_autofree char *valid = g_utf8_make_valid(typed, -1);
    return clean_line(valid);
}

/* Projects keep these, so the form must never change. */
static char *id_of_email(const char *address)
{
    g_autofree char *lower = g_utf8_strdown(address, -1);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, lower, -1);
    return g_strdup_printf("user-%.16s", hash);
}

/* Sites hide a name as "t***r", "J*n" or "t•••r". */
static bool is_masked(const char *id)
{
    const char *star = strchr(id, '*');
    return strstr(id, "**") || strstr(id, "••") || (star == id + 1 && strlen(id) <= 3);
}

/* "A Google user" and "Amazon Customer" come in every language, around the site's name. */
static bool is_sites_default(const char *id)
{
    static const char *const sites[] = {"Google",      "Amazon",      "Kindle",
                                        "Tripadvisor", "TripAdvisor", "Facebook"};
    if (strpbrk(id, "0123456789@_/") || (g_str_is_ascii(id) && !strpbrk(id, " -")))
        return false;
    for (size_t s = 0; s < G_N_ELEMENTS(sites); s++) {
        const char *site = strstr(id, sites[s]);
        if (site && !g_ascii_islower(site[strlen(sites[s])]))
            return true;
    }
    return false;
}

char *user_id_of(const char *typed)
{
    g_autofree char *id = item_id_of(typed);
    if (!id || is_masked(id) || is_sites_default(id) || is_placeholder("anyone", id))
        return NULL;
    g_autofree char *address = email_in(id);
    return address ? id_of_email(address) : g_steal_pointer(&id);
}

bool id_is_rounded(const char *id)
{
    return strchr(id, '+') && g_regex_match_simple("^\\d([.,]\\d+)?[Ee]\\+\\d\\d$", id, 0, 0);
}

char *review_id_of(const char *typed)
{
    g_autofree char *id = item_id_of(typed);
    return !id || is_placeholder("no_value", id) || id_is_rounded(id) ? NULL : g_steal_pointer(&id);
}

bool id_check_length(const char *what, const char *typed, fire_error **err)
{
    return strlen(typed) <= MAX_ID_BYTES ||
           fail(err, FIRE_BAD_INPUT, "the %s has %zu bytes; the limit is 1 kB", what,
                strlen(typed));
}
