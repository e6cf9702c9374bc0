#include "data/column_aliases.h"

#include "base/resource.h"

#include <glib.h>
#include <pthread.h>

enum { LONGEST_ENTRY = 100, TRIMMED = 1000 };

#define TRIMMINGS "^(reviews?|your|node|attributes|fields|_source)[ _./-]+|[(\\[].*|\\.\\$\\w+$"

static GHashTable *ranks; /* By "list:key". */
static GRegex *trimmings;

char *alias_key(const char *text)
{
    g_autofree char *plain =
        g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    GString *key = g_string_new(NULL);
    for (const char *at = plain ? plain : text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c))
            g_string_append_unichar(key, g_unichar_tolower(c));
    }
    return g_string_free(key, FALSE);
}

/* An entry is "list: word word ...", and may go on over several lines. */
static void load(const char *path)
{
    g_autoptr(GRegex) comments = g_regex_new("^#.*", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(comments, resource_text(path), -1, 0, "", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    const char *list = NULL;
    unsigned rank = 0;
    for (char **word = words; *word; word++) {
        g_autofree char *key = alias_key(*word);
        if (g_str_has_suffix(*word, ":")) {
            list = *word;
            rank++;
        } else if (*key) {
            g_hash_table_insert(ranks, g_strconcat(list, key, NULL), GUINT_TO_POINTER(rank));
        }
    }
}

static void load_all(void)
{
    ranks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trimmings = g_regex_new(TRIMMINGS, G_REGEX_CASELESS, 0, NULL);
    load("src/data/column_names.txt");
    load("src/data/placeholders.txt");
}

unsigned alias_rank(const char *list, const char *text)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_all);
    if (strnlen(text, LONGEST_ENTRY) == LONGEST_ENTRY)
        return 0;
    g_autofree char *key = alias_key(text);
    g_autofree char *entry = g_strconcat(list, ":", key, NULL);
    return GPOINTER_TO_UINT(g_hash_table_lookup(ranks, entry));
}

unsigned column_alias_rank(const char *list, const char *name)
{
    unsigned rank = alias_rank(list, name);
    if (rank || strnlen(name, LONGEST_ENTRY) == LONGEST_ENTRY)
        return rank;
    g_autofree char *core = g_regex_replace_literal(trimmings, name, -1, 0, "", 0, NULL);
    rank = alias_rank(list, core);
    return rank ? rank + TRIMMED : 0;
}

bool is_placeholder(const char *list, const char *text)
{
    return !text[strspn(text, "-_.?/ ")] || alias_rank(list, text);
}
