#include "extract/builtin/lexicon.h"

#include "base/random.h"
#include "extract/builtin/tones.h"
#include "extract/builtin/word_counts.h"

#include <math.h>

enum { LEXICON_FORMAT = 1 };
#define LEXICON_TYPE "(uba(tu)a(td))"

static Lexicon *lexicon_new(bool complete)
{
    Lexicon *lexicon = g_new(Lexicon, 1);
    *lexicon = (Lexicon){hash_index_new(sizeof(uint32_t)), complete, hash_index_new(sizeof(float))};
    return lexicon;
}

void lexicon_free(Lexicon *lexicon)
{
    if (!lexicon)
        return;
    hash_index_free(lexicon->uses);
    hash_index_free(lexicon->tones);
    g_free(lexicon);
}

Lexicon *lexicon_learn(const Reviews *reviews, Encoder *encoder, const fire_options *options,
                       fire_error **err)
{
    g_autoptr(GArray) sample = word_counts_sample(reviews);
    g_autoptr(WordCounts) counts = word_counts_new(reviews, sample);
    g_autoptr(Lexicon) lexicon = lexicon_new(counts->rare == 0);
    for (uint32_t k = 0; k < hash_index_count(counts->words); k++) {
        uint32_t uses = word_counts_uses(counts, hash_index_row(counts->words, k));
        if (uses)
            *(uint32_t *)hash_index_enter(lexicon->uses, hash_index_key(counts->words, k)) = uses;
    }
    if (!word_tones_learn(lexicon, reviews, sample, encoder, options, err))
        return NULL;
    return g_steal_pointer(&lexicon);
}

GBytes *lexicon_to_bytes(const Lexicon *lexicon)
{
    GVariantBuilder uses = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(tu)"));
    for (uint32_t k = 0; k < hash_index_count(lexicon->uses); k++)
        g_variant_builder_add(&uses, "(tu)", hash_index_key(lexicon->uses, k),
                              *(uint32_t *)hash_index_row(lexicon->uses, k));
    GVariantBuilder tones = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(td)"));
    for (uint32_t k = 0; k < hash_index_count(lexicon->tones); k++)
        g_variant_builder_add(&tones, "(td)", hash_index_key(lexicon->tones, k),
                              (double)*(float *)hash_index_row(lexicon->tones, k));
    g_autoptr(GVariant) all = g_variant_ref_sink(
        g_variant_new(LEXICON_TYPE, LEXICON_FORMAT, lexicon->complete, &uses, &tones));
    return g_variant_get_data_as_bytes(all);
}

Lexicon *lexicon_from_bytes(GBytes *bytes, fire_error **err)
{
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(LEXICON_TYPE), bytes, false));
    uint32_t format = 0, use = 0;
    gboolean complete = false;
    g_autoptr(GVariantIter) uses = NULL;
    g_autoptr(GVariantIter) tones = NULL;
    g_variant_get(all, LEXICON_TYPE, &format, &complete, &uses, &tones);
    if (format != LEXICON_FORMAT || !g_variant_is_normal_form(all))
        return fail_null(err, FIRE_BAD_INPUT, "the extractor's lexicon is damaged");

    Lexicon *lexicon = lexicon_new(complete);
    uint64_t key = 0;
    double tone = 0;
    while (g_variant_iter_next(uses, "(tu)", &key, &use))
        *(uint32_t *)hash_index_enter(lexicon->uses, key) = use;
    while (g_variant_iter_next(tones, "(td)", &key, &tone))
        *(float *)hash_index_enter(lexicon->tones, key) = fabs(tone) < 100 ? (float)tone : 0;
    return lexicon;
}

Reading *reading_new(void)
{
    Reading *reading = g_new(Reading, 1);
    *reading = (Reading){words_new(), g_array_new(false, false, sizeof(Clause)),
                         g_array_new(false, false, sizeof(Opinion))};
    return reading;
}

void reading_free(Reading *reading)
{
    if (!reading)
        return;
    words_free(reading->words);
    g_array_unref(reading->clauses);
    g_array_unref(reading->opinions);
    g_free(reading);
}

static uint32_t uses_at(const Lexicon *lexicon, uint64_t key)
{
    const uint32_t *uses = lexicon ? hash_index_find(lexicon->uses, key) : NULL;
    return uses ? *uses : 0;
}

static void recall_word(const Lexicon *lexicon, Word *word)
{
    if (word->meaning.classes && !word_has(word, PARTICIPLE | GERUND))
        return;
    uint32_t uses = uses_at(lexicon, word->key);
    if (uses & USED_AS_NAME && !word->meaning.classes)
        word->meaning.traits |= NAME;
    else if (uses & USED_AS_ADJECTIVE && !dictionary_find(word->key))
        word->meaning.classes |= ADJECTIVE;
}

static void recall_noun(const Lexicon *lexicon, Word *head)
{
    uint32_t uses = uses_at(lexicon, word_counts_noun_key(head));
    head->meaning.traits |= (uses & USED_AS_MASS ? MASS : 0) | (uses & USED_AS_ITEM ? ITEM : 0);
    if (head->meaning.classes == VERB && dictionary_find(head->key))
        head->meaning.traits |= VAGUE;
}

static bool is_compound(const Lexicon *lexicon, const Word *modifier)
{
    const Word *head = modifier + 1;
    if (word_has(modifier, NAME | VAGUE) || word_has(head, NAME) ||
        (word_has(head, VAGUE) && !word_has(head, ATTRIBUTE)))
        return false;
    /* "The hotel staff" are the staff. */
    if (word_is(modifier, NOUN) ? word_has(modifier, ITEM) : !word_has(modifier, LIMITING))
        return false;
    bool open = !lexicon || lexicon->complete;
    return uses_at(lexicon, word_counts_compound_key(modifier)) ||
           (open && word_is(modifier, NOUN) && word_has(head, ATTRIBUTE));
}

void lexicon_read(const Lexicon *lexicon, const char *text, size_t length, Reading *reading)
{
    Words *words = reading->words;
    words_read(words, text, length);
    for (Word *word = words->first; word < words->end; word++)
        recall_word(lexicon, word);
    words_tag(words);
    for (Word *word = words->first; word < words->end; word++) {
        if (word_is(word, NOUN))
            recall_noun(lexicon, word);
        if (word_is_head(word) && word[-1].to_head == 1)
            word[-1].compound = is_compound(lexicon, word - 1);
    }
    clauses_cut(words, reading->clauses);
    opinions_find(reading->clauses, reading->opinions);
}

uint64_t opinion_word_key(const Opinion *opinion)
{
    return hash_number(opinion->word->key, opinion->word->class == NOUN);
}

uint64_t opinion_pair_key(const Opinion *opinion)
{
    return hash_number(opinion->word->key, opinion->target ? opinion->target->stem : 2);
}

static float learned(const Lexicon *lexicon, uint64_t key)
{
    const float *tone = lexicon ? hash_index_find(lexicon->tones, key) : NULL;
    return tone ? *tone : 0;
}

float lexicon_word_tone(const Lexicon *lexicon, const Opinion *opinion)
{
    const Word *word = opinion->word, *target = opinion->target;
    float tone = word_is_toned(word) ? word->meaning.tone : 0;
    bool of_burden =
        target && word_is_part(target) ? word_has(target, BURDEN) : word->meaning.topic != NULL;
    if (of_burden && word_has(word, SCALAR)) /* "A high price", and "it is cheap". */
        return -1.5f * tone;
    if (opinion->stance == STANCE_MISSING && word_has(word, BURDEN))
        return -1;
    /* Ratings cannot overrule a plain word: "good" is no complaint where most say "great". */
    if (fabsf(tone) >= 1 || word_has(word, GENERIC | PREDICATIVE))
        return tone;
    return tone + learned(lexicon, opinion_word_key(opinion)) +
           learned(lexicon, opinion_pair_key(opinion));
}

float lexicon_tone(const Lexicon *lexicon, const Opinion *opinion)
{
    float strength = opinion->stance == STANCE_PLAIN ? stance_strength(opinion->word) : 1;
    return strength * stance_tone(opinion->stance, lexicon_word_tone(lexicon, opinion));
}
