#include "data/column_aliases.h"

#include "base/resource.h"

#include <glib.h>
#include <pthread.h>

enum { LONGEST_ENTRY = 100, TRIMMED = 1000 };

#define TRIMMINGS \
    "^(reviews?|your|my|node|attributes|fields|_source)[ _./-]+|[(\\[].*|\\.(\\$\\w+|label)$"

#define ANY_COLUMN "*"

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

typedef struct {
    GHashTable *words; /* By list, those so far, for later entries to use. */
    char *list;
    unsigned rank;
    bool names_columns;
} ListParser;

static void add_key(const char *list, const char *word, unsigned rank)
{
    g_autofree char *key = alias_key(word);
    g_autofree char *entry = g_strconcat(list, ":", key, NULL);
    if (*key && !g_hash_table_contains(ranks, entry))
        g_hash_table_insert(ranks, g_steal_pointer(&entry), GUINT_TO_POINTER(rank));
}

/* "<thing>_id" stands for each word of the list "thing", with "_id" after it. */
static void add_word(ListParser *parser, const char *word)
{
    g_auto(GStrv) parts = g_strsplit_set(word, "<>", 3);
    if (g_strv_length(parts) == 3) {
        const GPtrArray *words = g_hash_table_lookup(parser->words, parts[1]);
        for (size_t w = 0; w < words->len; w++) {
            g_autofree char *whole = g_strconcat(parts[0], words->pdata[w], parts[2], NULL);
            add_word(parser, whole);
        }
        return;
    }
    g_ptr_array_add(g_hash_table_lookup(parser->words, parser->list), g_strdup(word));
    add_key(parser->list, word, parser->rank);
    if (parser->names_columns)
        add_key(ANY_COLUMN, word, 1);
}

/* An entry is "list: word word ...", and may go on over several lines. */
static void load(ListParser *parser, const char *path)
{
    g_autoptr(GRegex) comments = g_regex_new("^#.*", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(comments, resource_text(path), -1, 0, "", 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(text, " \n", -1);
    for (char **word = words; *word; word++)
        if (g_str_has_suffix(*word, ":")) {
            parser->list = g_strchomp(g_strdelimit(*word, ":", ' '));
            parser->rank++;
            if (!g_hash_table_contains(parser->words, parser->list))
                g_hash_table_insert(parser->words, g_strdup(parser->list),
                                    g_ptr_array_new_with_free_func(g_free));
        } else if (**word) {
            add_word(parser, *word);
        }
}

static void load_all(void)
{
    ranks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    trimmings = g_regex_new(TRIMMINGS, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GHashTable) words =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    ListParser parser = {words};
    load(&parser, "src/data/header_words.txt");
    load(&parser, "src/data/placeholders.txt");
    load(&parser, "src/data/events_kinds.txt");
    parser.names_columns = true;
    load(&parser, "src/data/column_names.txt");
    load(&parser, "src/data/event_columns.txt");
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

bool is_usual_column(const char *name)
{
    return column_alias_rank(ANY_COLUMN, name);
}

bool is_placeholder(const char *list, const char *text)
{
    return !text[strspn(text, "-_.?/ ")] || alias_rank(list, text);
}
