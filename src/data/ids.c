#include "data/ids.h"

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

char *user_id_of(const char *typed)
{
    g_autofree char *id = item_id_of(typed);
    if (!id || is_masked(id) || is_placeholder("anyone", id))
        return NULL;
    g_autofree char *address = email_in(id);
    return address ? id_of_email(address) : g_steal_pointer(&id);
}
