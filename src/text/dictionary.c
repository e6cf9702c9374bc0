/* A list is sections of words. A header in brackets applies to the words after it:
 *
 *     [verb noun inflect -1 >noise]
 *     rattle hum
 *
 * It holds classes and traits by their names, a tone, a topic after ">", and "inflect" for the
 * regular plurals and verb forms. "_" joins the words of an expression, which then also matches
 * with hyphens. A word in several sections has all that they give it. */
#include "text/dictionary.h"

#include "base/hash_index.h"
#include "base/random.h"
#include "base/resource.h"

#include <pthread.h>
#include <string.h>

static const char *const lists[] = {"function", "adjectives", "opinions", "verbs",
                                    "nouns",    "qualities",  "names"};

/* Both in the order of their bits. */
static const char *const class_names[] = {"stop",        "comma",   "conjunction", "boundary",
                                          "determiner",  "pronoun", "copula",      "auxiliary",
                                          "preposition", "number",  "filler",      "adverb",
                                          "adjective",   "verb",    "noun",        NULL};
static const char *const trait_names[] = {
    "negates",     "lacks",     "ability",     "wishes",     "conditional",   "excess",
    "strengthens", "softens",   "relative",    "indefinite", "demonstrative", "speaker",
    "refers",      "title",     "comparative", "generic",    "limiting",      "predicative",
    "scalar",      "insistent", "participle",  "gerund",     "linking",       "plural",
    "singular",    "mass",      "vague",       "attribute",  "burden",        "name",
    "item",        NULL};

typedef struct {
    Meaning meaning;
    bool inflect;
} Section;

static struct {
    HashIndex *meanings;
    GHashTable *needs;
} dictionary;

uint64_t dictionary_key(const char *word, size_t length)
{
    return hash_bytes(0, word, length);
}

uint64_t dictionary_key_after(uint64_t start, uint64_t next)
{
    return hash_number(start, next);
}

static uint32_t bit_named(const char *const *names, const char *name)
{
    for (size_t bit = 0; names[bit]; bit++)
        if (strcmp(names[bit], name) == 0)
            return 1u << bit;
    return 0;
}

static Section read_header(const char *line)
{
    Section section = {0};
    Meaning *meaning = &section.meaning;
    g_auto(GStrv) labels = g_strsplit_set(line, "[ ]", -1);
    for (char **label = labels; *label; label++) {
        if (**label == '>')
            meaning->topic = g_intern_string(g_strdelimit(*label + 1, "_", ' '));
        else if (**label == '+' || **label == '-')
            meaning->tone = (float)g_ascii_strtod(*label, NULL);
        else if (strcmp(*label, "inflect") == 0)
            section.inflect = true;
        else if (bit_named(class_names, *label))
            meaning->classes |= bit_named(class_names, *label);
        else if (bit_named(trait_names, *label))
            meaning->traits |= bit_named(trait_names, *label);
        else
            g_assert(**label == '\0');
    }
    meaning->toned = meaning->tone != 0 ? meaning->classes : 0;
    return section;
}

/* Enters an expression, and marks each of its beginnings. */
static Meaning *entry_for(const char *expression)
{
    size_t length = strcspn(expression, "_");
    uint64_t key = dictionary_key(expression, length);
    while (expression[length]) {
        ((Meaning *)hash_index_enter(dictionary.meanings, key))->continues = true;
        expression += length + 1;
        length = strcspn(expression, "_");
        key = dictionary_key_after(key, dictionary_key(expression, length));
    }
    return hash_index_enter(dictionary.meanings, key);
}

static void enter(const char *word, const Meaning *meaning)
{
    Meaning *entry = entry_for(word);
    entry->classes |= meaning->classes;
    entry->traits |= meaning->traits;
    entry->toned |= meaning->toned;
    if (meaning->tone != 0)
        entry->tone = meaning->tone;
    if (meaning->topic)
        entry->topic = meaning->topic;
}

static void enter_form(const char *word, size_t cut, const char *ending, const Meaning *meaning)
{
    g_autofree char *form = g_strdup_printf("%.*s%s", (int)(strlen(word) - cut), word, ending);
    enter(form, meaning);
}

static bool is_vowel(char letter)
{
    return strchr("aeiou", letter) != NULL;
}

/* Spelling doubles some last letters and not others, so both forms go in: the wrong one is never
 * met. */
static void enter_verb_form(const char *word, const char *ending, WordFlag trait, Meaning meaning)
{
    size_t length = strlen(word);
    char last = word[length - 1];
    meaning.classes = VERB;
    meaning.toned &= VERB;
    meaning.traits = (meaning.traits & (LINKING | SOFTENS)) | trait;
    if (last == 'y' && trait == PARTICIPLE && !is_vowel(word[length - 2])) {
        enter_form(word, 1, "ied", &meaning);
        return;
    }
    enter_form(word, last == 'e' && (trait == PARTICIPLE || word[length - 2] != 'e'), ending,
               &meaning);
    g_autofree char *doubled = g_strdup_printf("%c%s", last, ending);
    if (!is_vowel(last) && is_vowel(word[length - 2]))
        enter_form(word, 0, doubled, &meaning);
}

static void enter_inflections(const char *word, Meaning meaning)
{
    if (meaning.classes & VERB) {
        enter_verb_form(word, "ed", PARTICIPLE, meaning);
        enter_verb_form(word, "ing", GERUND, meaning);
    }
    size_t length = strlen(word);
    bool hisses = strchr("sxz", word[length - 1]) || g_str_has_suffix(word, "ch") ||
                  g_str_has_suffix(word, "sh") || strcmp(word, "go") == 0;
    if (word[length - 1] == 'y' && !is_vowel(word[length - 2]))
        enter_form(word, 1, "ies", &meaning);
    else
        enter_form(word, 0, hisses ? "es" : "s", &meaning);
}

static void read_words(const char *line, const Section *section)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    for (char **word = words; *word; word++) {
        enter(*word, &section->meaning);
        if (section->inflect)
            enter_inflections(*word, section->meaning);
    }
}

static GStrv lines_of(const char *list)
{
    g_autofree char *path = g_strdup_printf("src/text/english/%s.txt", list);
    return g_strsplit(resource_text(path), "\n", -1);
}

static void read_list(const char *list)
{
    g_auto(GStrv) lines = lines_of(list);
    Section section = {0};
    for (char **line = lines; *line; line++) {
        if (**line == '[')
            section = read_header(*line);
        else if (**line != '#')
            read_words(*line, &section);
    }
}

static void read_needs(void)
{
    g_auto(GStrv) lines = lines_of("needs");
    for (char **line = lines; *line; line++) {
        const char *colon = strstr(*line, ": ");
        if (colon && **line != '#')
            g_hash_table_insert(dictionary.needs, g_strndup(*line, colon - *line),
                                g_strdup(colon + 2));
    }
}

static void load(void)
{
    dictionary.meanings = hash_index_new(sizeof(Meaning));
    dictionary.needs = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t list = 0; list < G_N_ELEMENTS(lists); list++)
        read_list(lists[list]);
    read_needs();
}

static void load_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
}

const Meaning *dictionary_find(uint64_t key)
{
    load_once();
    return hash_index_find(dictionary.meanings, key);
}

const char *dictionary_need(const char *topic)
{
    load_once();
    return g_hash_table_lookup(dictionary.needs, topic);
}
