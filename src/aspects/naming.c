#include "aspects/naming.h"

#include "base/random.h"

enum { NEAREST = 5, MOST_PHRASES = 12 };

typedef enum { WORDING_NEED, WORDING_PRAISE, WORDING_FAULT, WORDINGS } Wording;

typedef struct {
    const char *text;
    uint32_t aspect, mentions;
    Wording wording;
    People people;
    bool of_name; /* It was said of the very topic that names the aspect. */
} WordingCount;

static int compare(double left, double right)
{
    return (left < right) - (left > right);
}

/* Both put what several people said first. Ties keep the order of the lemmas. */
static int by_closeness(const void *a, const void *b)
{
    const Lemma *left = *(const Lemma *const *)a, *right = *(const Lemma *const *)b;
    int order = compare(left->people.count, right->people.count);
    return order ? order : compare(left->closeness, right->closeness);
}

static int by_use(const void *a, const void *b)
{
    const Lemma *left = *(const Lemma *const *)a, *right = *(const Lemma *const *)b;
    int order = compare(left->people.count, right->people.count);
    order = order ? order : compare(left->kind != TOPIC_WEAK, right->kind != TOPIC_WEAK);
    return order ? order : compare((double)left->mentions, (double)right->mentions);
}

/* Of topics that are about as common, the one nearest the centre covers the others: "seafood"
 * rather than "prawns". */
static bool is_better_topic(const Lemma *lemma, const Lemma *best, const Lemma *commonest)
{
    return lemma->kind == commonest->kind && lemma->people.count == commonest->people.count &&
           (double)lemma->mentions >= 0.6 * (double)commonest->mentions &&
           lemma->closeness > best->closeness &&
           (!strchr(lemma->text, ' ') || strchr(commonest->text, ' '));
}

/* The most typical first: the phrase nearest the centre, or one of the five commonest topics. */
static GPtrArray *members_of(const Lemmas *lemmas, uint32_t group, Side side)
{
    GPtrArray *members = g_ptr_array_new();
    for (Lemma *lemma = lemmas->rows; lemma < lemmas->rows + lemmas->count; lemma++)
        if (lemma->group == group)
            g_ptr_array_add(members, lemma);
    g_ptr_array_sort(members, side == SIDE_TOPIC ? by_use : by_closeness);

    void **rows = members->pdata;
    size_t best = 0;
    for (size_t m = 1; side == SIDE_TOPIC && m < MIN(members->len, NEAREST); m++)
        if (is_better_topic(rows[m], rows[best], rows[0]))
            best = m;
    g_ptr_array_insert(members, 0, g_ptr_array_steal_index(members, best));
    return members;
}

static const char *without_article(const char *phrase)
{
    static const char *const articles[] = {"a ", "an ", "the "};
    for (size_t a = 0; a < G_N_ELEMENTS(articles); a++)
        if (g_str_has_prefix(phrase, articles[a]))
            return phrase + strlen(articles[a]);
    return phrase;
}

static bool is_taken(const Aspects *aspects, const char *name)
{
    for (size_t a = 0; a < aspects->count; a++)
        if (g_strcmp0(aspects->rows[a].name, name) == 0)
            return true;
    return false;
}

static char *free_name(const Aspects *aspects, char *const *phrases)
{
    for (size_t p = 0; phrases[p] && p < NEAREST; p++)
        if (!is_taken(aspects, without_article(phrases[p])))
            return g_strdup(without_article(phrases[p]));
    for (int number = 2;; number++) {
        g_autofree char *name = g_strdup_printf("%s %d", without_article(phrases[0]), number);
        if (!is_taken(aspects, name))
            return g_steal_pointer(&name);
    }
}

void name_groups(const Lemmas *lemmas, size_t groups, Side side, Aspects *aspects, size_t first)
{
    for (uint32_t g = 0; g < groups; g++) {
        Aspect *aspect = &aspects->rows[first + g];
        g_autoptr(GPtrArray) members = members_of(lemmas, g, side);
        *aspect = (Aspect){side, .phrases = g_new0(char *, MOST_PHRASES + 1), .citable = true};
        for (size_t m = 0; m < members->len; m++) {
            const Lemma *lemma = members->pdata[m];
            aspect->mentions += lemma->mentions;
            if (m == 0 || (m < MOST_PHRASES && lemma->people.count == SEVERAL_PEOPLE))
                aspect->phrases[m] = g_strdup(lemma->text);
        }
        aspect->name = free_name(aspects, aspect->phrases);
        aspect->need = side == SIDE_NEED ? g_strdup(aspect->phrases[0]) : NULL;
    }
}

static void count_usage(HashIndex *usages, const MentionIterator *walk, WordingCount usage,
                        uint32_t phrase)
{
    if (phrase == NO_STRING)
        return;
    WordingCount *row =
        hash_index_enter(usages, hash_number(usage.aspect * WORDINGS + usage.wording, phrase));
    if (!row->text) {
        *row = usage;
        row->text = string_table_text(walk->mentions->phrases, phrase);
    }
    row->mentions++;
    people_add(&row->people, walk->person);
}

static HashIndex *count_usages(const Lemmas *topics, MentionIterator walk, const Aspects *aspects)
{
    HashIndex *usages = hash_index_new(sizeof(WordingCount));
    while (mention_next(&walk)) {
        const Mention *mention = walk.mention;
        const Lemma *lemma = mention_lemma(topics, mention, SIDE_TOPIC);
        if (!lemma || lemma->group == NO_KEY)
            continue;
        WordingCount usage = {.aspect = lemma->group,
                              .wording = WORDING_NEED,
                              .of_name =
                                  strcmp(lemma->text, aspects->rows[lemma->group].phrases[0]) == 0};
        count_usage(usages, &walk, usage, mention->need);
        usage.wording = mention->tone > 0 ? WORDING_PRAISE : WORDING_FAULT;
        if (mention->tone != 0)
            count_usage(usages, &walk, usage, mention->feature);
    }
    return usages;
}

/* A wording stands for the whole aspect, so it should speak of its name; and "friendly staff" says
 * more than "good staff", which the extractor writes whenever it has nothing better. */
static double merit(const WordingCount *usage, Words *words)
{
    if (!usage || usage->people.count < SEVERAL_PEOPLE)
        return 0;
    const char *text = without_article(usage->text);
    words_read(words, text, strlen(text));
    bool plain = word_has(words->first, GENERIC), missing = word_has(words->first, LACKS);
    return usage->mentions * (usage->of_name ? 1 : 0.1) * (plain ? 0.4 : missing ? 0.2 : 1);
}

void word_topics(const Lemmas *topics, MentionIterator walk, Aspects *aspects)
{
    g_autoptr(HashIndex) usages = count_usages(topics, walk, aspects);
    g_autoptr(Words) words = words_new();
    g_autofree double *merits = g_new0(double, aspects->count *WORDINGS + 1);
    for (uint32_t u = 0; u < hash_index_count(usages); u++) {
        const WordingCount *usage = hash_index_row(usages, u);
        Aspect *aspect = &aspects->rows[usage->aspect];
        char **wordings[WORDINGS] = {&aspect->need, &aspect->praise, &aspect->fault};
        double own = merit(usage, words),
               *best = &merits[usage->aspect * WORDINGS + usage->wording];
        if (own > *best) {
            *best = own;
            g_set_str(wordings[usage->wording], usage->text);
        }
    }
    for (Aspect *aspect = aspects->rows; aspect < aspects->rows + aspects->count; aspect++) {
        const char *listed = dictionary_need(aspect->name);
        if (listed)
            g_set_str(&aspect->need, listed);
        else if (!aspect->need)
            aspect->need = g_strconcat("the ", aspect->name, NULL);
    }
}
