#include "aspects/traits/spelling.h"

#include "text/english.h"

typedef struct {
    int votes;
    uint32_t usages;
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
    const char *closing = strstr(text, "' ");
    if (strstr(text, " '") || (closing && (closing == text || closing[-1] != 's')))
        return false;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_isalnum(character) && !g_unichar_ismark(character) && character != 0x2019 &&
            !(character < 0x80 && strchr(" '-&", *text)))
            return false;
    }
    return true;
}

/* Ties go to the later in the alphabet: to lower case, and to the plural. */
static const char *commonest(GHashTable *spellings, uint32_t *usages)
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
                                   const Posting *posting, Usage wanted, uint32_t shunned)
{
    GHashTable *spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (const Occurrence *at = occurrence_at(own, posting->last); at;
         at = occurrence_at(own, at->previous)) {
        if (!(at->usages & USED(wanted)) || at->usages & shunned)
            continue;
        g_autofree char *written = written_as(reviews->rows[at->row].text, at);
        g_autofree char *text = tidy(written, wanted == USAGE_CAPITAL);
        SpellingVotes *count = g_hash_table_lookup(spellings, text);
        if (!count && is_plain(text) && (wanted != USAGE_CAPITAL || !g_ascii_islower(*text)))
            g_hash_table_insert(spellings, g_steal_pointer(&text),
                                count = g_new0(SpellingVotes, 1));
        if (count)
            *count = (SpellingVotes){count->votes + 1, count->usages | at->usages};
    }
    return spellings;
}

char *spell_phrase(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                   Usage usage, uint32_t shunned, uint32_t *usages)
{
    g_autoptr(GHashTable) spellings = count_spellings(reviews, own, posting, usage, shunned);
    return g_strdup(commonest(spellings, usages));
}

static Usage usage_of_form(const Posting *posting, const Form *form)
{
    if (form->form == TRAIT_QUALITY)
        return USAGE_QUALITY;
    if (form->proper)
        return USAGE_CAPITAL;
    return posting->joined ? USAGE_JOINED : form->lacked ? USAGE_LACKED : USAGE_NOUN;
}

void spell_trait(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                 const Form *form, Trait *trait)
{
    uint32_t usages = 0;
    g_autofree char *text =
        spell_phrase(reviews, own, posting, usage_of_form(posting, form), 0, &usages);
    trait->definite &= !(form->proper && text && strstr(text, "'s "));
    trait->plural = !form->lacked && usages & USED(USAGE_PLURAL);
    trait->text = text && form->lacked ? g_strconcat("lack of ", text, NULL) : g_strdup(text);
}
