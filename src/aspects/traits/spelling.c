#include "aspects/traits/spelling.h"

#include "text/english.h"

typedef struct {
    int votes;
    uint16_t usages;
} SpellingVotes;

static char *written_as(const char *text, const Occurrence *at)
{
    const char *start = text + at->passage.start, *end = text + at->passage.end;
    if (!at->adjective_bytes)
        return g_strndup(start, end - start);
    return g_strdup_printf("%.*s %.*s", at->adjective_bytes, end - at->adjective_bytes,
                           at->noun_bytes, start);
}

/* A short word in capitals alone keeps them: "TV", "LEDs". */
static bool is_acronym(const char *word)
{
    return g_ascii_isupper(word[0]) && g_ascii_isupper(word[1]) && strlen(word) <= 5;
}

/* Its words, with one space between them and nothing else: the reader passes over quotation marks,
 * so they may stand inside a passage. */
static char *tidy(const char *written, bool proper)
{
    g_auto(GStrv) words = g_strsplit_set(written, " \t\"", -1);
    GString *text = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_autofree char *lower = proper || is_acronym(*word) ? NULL : g_utf8_strdown(*word, -1);
        if (**word)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", lower ? lower : *word);
    }
    return g_string_free(text, false);
}

static bool is_plain(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_isalnum(character) && !g_unichar_ismark(character) && character != 0x2019 &&
            !(character < 0x80 && strchr(" '-", *text)))
            return false;
    }
    return true;
}

/* Ties go to the later in the alphabet: to lower case, and to the plural. */
static const char *commonest(GHashTable *spellings, uint16_t *usages)
{
    const char *best = NULL, *text = NULL;
    SpellingVotes *count = NULL;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, spellings);
    for (int most = 0; g_hash_table_iter_next(&iterator, (void **)&text, (void **)&count);)
        if (count->votes > most || (count->votes == most && g_strcmp0(text, best) > 0)) {
            best = text;
            most = count->votes;
            *usages = count->usages;
        }
    return best;
}

static GHashTable *count_spellings(const Reviews *reviews, const Occurrences *own,
                                   const Posting *posting, const Form *form)
{
    GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Usage wanted = form->form == TRAIT_QUALITY ? USAGE_QUALITY
                   : form->lacked              ? USAGE_LACKED
                   : form->proper              ? USAGE_CAPITAL
                                               : USAGE_NOUN;
    for (const Occurrence *at = occurrence_at(own, posting->last); at;
         at = occurrence_at(own, at->previous)) {
        if (!(at->usages & USED(wanted)))
            continue;
        g_autofree char *written = written_as(reviews->rows[at->row].text, at);
        g_autofree char *text = tidy(written, form->proper);
        SpellingVotes *count = g_hash_table_lookup(spellings, text);
        if (!count && is_plain(text))
            g_hash_table_insert(spellings, g_steal_pointer(&text),
                                count = g_new0(SpellingVotes, 1));
        if (count)
            *count = (SpellingVotes){count->votes + 1, count->usages | at->usages};
    }
    return spellings;
}

void spell_trait(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                 const Form *form, Trait *trait)
{
    g_autoptr(GHashTable) spellings = count_spellings(reviews, own, posting, form);
    uint16_t usages = 0;
    const char *text = commonest(spellings, &usages);
    trait->plural = !form->lacked && usages & USED(USAGE_PLURAL);
    trait->text = text && form->lacked ? g_strconcat("lack of ", text, NULL) : g_strdup(text);
}
