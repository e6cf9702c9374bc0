#include "write/aspect_matcher.h"

#include "base/hash_index.h"
#include "text/endings.h"

enum { TYPICAL_PHRASES = 5, CONTENT = NOUN | ADJECTIVE | VERB };

/* A paraphrase gets the benefit of the doubt: a reason wins unless another aspect is clearly
 * nearer. */
static const float REASON_COSINE = 0.5f, OUTSIDE_COSINE = 0.6f, FRAME_COSINE = 0.6f, MARGIN = 0.1f;

struct AspectMatcher {
    const Aspects *aspects;
    const char *domain;
    Encoder *encoder;
    HashIndex *owners; /* From a word's stem to the aspect that it names, plus one. */

    /* The aspects' names and typical phrases, and the frame words, embedded on first need. */
    GPtrArray *anchors; /* The aspect of each, or NULL. */
    float *vectors;
    size_t width;
};

static Words *words_of(const char *text)
{
    Words *words = words_new();
    words_read(words, text ? text : "", text ? strlen(text) : 0);
    return words;
}

static uint64_t stem_of(const char *topic)
{
    return ending_stem(topic, strlen(topic));
}

static bool has_content(const Word *word)
{
    return !word->meaning.classes || (word_can_be(word, CONTENT) && !word_has(word, GENERIC) &&
                                      !word_can_be(word, AUXILIARY | ADVERB | PREPOSITION));
}

bool text_has_word(const char *text, const Word *word)
{
    g_autoptr(Words) words = words_of(text);
    for (const Word *other = words->first; other < words->end; other++)
        if (other->stem == word->stem)
            return true;
    return false;
}

/* The last word, or the one before it in "sound quality"; NULL if there is none. */
static const Word *head_of(const Words *words)
{
    const Word *head = words->end - 1;
    while (head > words->first && (word_has(head, ATTRIBUTE) || !has_content(head)))
        head--;
    return head >= words->first ? head : NULL;
}

static void claim_word(AspectMatcher *matcher, uint64_t stem, size_t aspect)
{
    size_t *owner = hash_index_enter(matcher->owners, stem);
    *owner = *owner ? *owner : aspect + 1;
}

static void claim_head(AspectMatcher *matcher, const char *phrase, size_t aspect)
{
    g_autoptr(Words) words = words_of(phrase);
    if (head_of(words))
        claim_word(matcher, head_of(words)->stem, aspect);
}

AspectMatcher *aspect_matcher_new(const Aspects *aspects, const char *domain, Encoder *encoder)
{
    AspectMatcher *matcher = g_new(AspectMatcher, 1);
    *matcher = (AspectMatcher){aspects, domain, encoder, hash_index_new(sizeof(size_t)),
                               g_ptr_array_new()};
    for (size_t a = 0; a < aspects->count; a++)
        claim_word(matcher, stem_of(aspects->rows[a].name), a);
    for (size_t a = 0; a < aspects->count; a++)
        claim_head(matcher, aspects->rows[a].name, a);
    for (size_t a = 0; a < aspects->count; a++)
        for (char **phrase = aspects->rows[a].phrases; phrase && *phrase; phrase++)
            claim_head(matcher, *phrase, a);
    return matcher;
}

void aspect_matcher_free(AspectMatcher *matcher)
{
    if (!matcher)
        return;
    hash_index_free(matcher->owners);
    g_free(matcher->vectors);
    g_ptr_array_unref(matcher->anchors);
    g_free(matcher);
}

/* By words */

static const Aspect *owner_of(const AspectMatcher *matcher, uint64_t stem)
{
    const size_t *owner = hash_index_find(matcher->owners, stem);
    return owner ? &matcher->aspects->rows[*owner - 1] : NULL;
}

/* "Noisy" speaks of noise wherever it stands; "comfortable" of comfort only if of nothing else. */
static const Aspect *aspect_named(const AspectMatcher *matcher, const Word *word, bool alone)
{
    const Aspect *aspect = owner_of(matcher, word->stem);
    if (!aspect && word->meaning.topic && (alone || word_has(word, INSISTENT)))
        return owner_of(matcher, stem_of(word->meaning.topic));
    return aspect;
}

static bool is_of_reason(const AspectMatcher *matcher, const Aspect *aspect, const Reason *reason)
{
    return aspect && aspect - matcher->aspects->rows == reason->aspect;
}

/* How surely the words name the reason, from 0. Its feature's words may be another aspect's, as
 * "rooms" is in "quiet rooms": so they count for less than its own. */
static int match_reason(const AspectMatcher *matcher, const Word *first, const Word *end,
                        const Reason *reason)
{
    bool alone = end - first == 1 || !owner_of(matcher, end[-1].stem);
    int match = 0;
    for (const Word *word = first; word < end; word++) {
        if (!has_content(word))
            continue;
        if (is_of_reason(matcher, aspect_named(matcher, word, alone), reason) ||
            text_has_word(reason->name, word))
            match += word_is(word, NOUN) || word_has(word, INSISTENT) ? 4 : 2;
        if (text_has_word(reason->item.feature, word) || text_has_word(reason->need, word))
            match += word_is(word, NOUN) || end - first == 1 ? 2 : 1;
    }
    return match;
}

static bool find_reason(const AspectMatcher *matcher, const Word *first, const Word *end,
                        const Reasons *reasons, AspectMatch *match)
{
    int best = 1;
    for (size_t r = 0; r < reasons->count; r++) {
        int closeness = match_reason(matcher, first, end, &reasons->rows[r]);
        if (closeness > best) {
            best = closeness;
            *match = (AspectMatch){MATCH_REASON, r};
        }
    }
    return best > 1;
}

static bool was_given(const Word *word, const Reasons *reasons)
{
    for (size_t r = 0; r < reasons->count; r++) {
        const Reason *reason = &reasons->rows[r];
        if (text_has_word(reason->item.quote, word))
            return true;
    }
    return false;
}

static bool is_frame(const AspectMatcher *matcher, const Claims *claims, const Word *word)
{
    const Aspect *aspect = owner_of(matcher, word->stem);
    return word_has(word, VAGUE | ITEM) || text_has_word(matcher->domain, word) ||
           claims_role(claims, word, ROLE_ANY) ||
           (aspect ? !aspect->citable : word_has(word, ATTRIBUTE));
}

/* By meaning */

static void add_anchor(AspectMatcher *matcher, GPtrArray *texts, const char *text,
                       const Aspect *aspect)
{
    g_ptr_array_add(texts, g_strdup(text));
    g_ptr_array_add(matcher->anchors, (Aspect *)aspect);
}

static bool embed_anchors(AspectMatcher *matcher, fire_error **err)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(matcher->anchors, 0);
    for (size_t a = 0; a < matcher->aspects->count; a++) {
        const Aspect *aspect = &matcher->aspects->rows[a];
        add_anchor(matcher, texts, aspect->name, aspect);
        for (size_t p = 0; p < TYPICAL_PHRASES && aspect->phrases && aspect->phrases[p]; p++)
            add_anchor(matcher, texts, aspect->phrases[p], aspect);
    }
    add_anchor(matcher, texts, matcher->domain, NULL);
    g_auto(GStrv) frame = role_patterns(ROLE_FRAME);
    for (char **word = frame; *word; word++)
        add_anchor(matcher, texts, g_strdelimit(*word, "*", ' '), NULL);

    matcher->vectors = encoder_embed(matcher->encoder, (const char *const *)texts->pdata,
                                     texts->len, &matcher->width, err);
    return matcher->vectors != NULL;
}

static float cosine_of(const AspectMatcher *matcher, const float *a, const float *b)
{
    float cosine = 0;
    for (size_t d = 0; d < matcher->width; d++)
        cosine += a[d] * b[d];
    return cosine;
}

/* The highest cosines so far. */
typedef struct {
    float to_reason, to_outside, to_frame;
    size_t reason;
} Nearest;

static void near_reason(Nearest *nearest, size_t reason, float cosine)
{
    if (cosine > nearest->to_reason) {
        nearest->to_reason = cosine;
        nearest->reason = reason;
    }
}

static Nearest nearest_anchors(const AspectMatcher *matcher, const float *vector,
                               const Reasons *reasons)
{
    Nearest nearest = {0};
    for (size_t a = 0; a < matcher->anchors->len; a++) {
        const Aspect *aspect = matcher->anchors->pdata[a];
        float cosine = cosine_of(matcher, vector, matcher->vectors + a * matcher->width);
        size_t r = 0, count = reasons->count;
        while (r < count && !is_of_reason(matcher, aspect, &reasons->rows[r]))
            r++;
        if (r < count)
            near_reason(&nearest, r, cosine);
        else if (aspect && aspect->citable)
            nearest.to_outside = MAX(nearest.to_outside, cosine);
        else
            nearest.to_frame = MAX(nearest.to_frame, cosine);
    }
    return nearest;
}

static AspectMatch thing_of(Nearest nearest)
{
    if (nearest.to_reason >= REASON_COSINE && nearest.to_reason + MARGIN >= nearest.to_outside)
        return (AspectMatch){MATCH_REASON, nearest.reason};
    if (nearest.to_frame >= FRAME_COSINE && nearest.to_frame >= nearest.to_outside)
        return (AspectMatch){MATCH_NONE};
    return (AspectMatch){nearest.to_outside >= OUTSIDE_COSINE ? MATCH_OUTSIDE : MATCH_UNKNOWN};
}

static char *spell(const Claims *claims, const Word *first, const Word *end, unsigned classes)
{
    GString *phrase = g_string_new(NULL);
    for (const Word *word = first; word < end; word++)
        if (word_is(word, classes))
            words_spell(claims->words, word, phrase);
    return g_string_free(phrase, FALSE);
}

/* Its nouns are compared with the anchors, and the whole phrase with each reason's feature and
 * need. A shared adjective brings phrases close, so that comparison is stricter. */
static bool identify_by_meaning(AspectMatcher *matcher, const Claims *claims, const Word *first,
                                const Word *end, const Reasons *reasons, AspectMatch *match,
                                fire_error **err)
{
    enum { NOUNS, WHOLE, WORDINGS };
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(texts, spell(claims, first, end, end - first > 1 ? NOUN : first->class));
    g_ptr_array_add(texts, spell(claims, first, end, NOUN | ADJECTIVE));
    for (size_t w = 0; w < 2 * reasons->count; w++) {
        const Reason *reason = &reasons->rows[w / 2];
        const char *wording = w % 2 ? reason->need : reason->item.feature;
        g_ptr_array_add(texts, g_strdup(wording ? wording : reason->name));
    }
    if (!matcher->vectors && !embed_anchors(matcher, err))
        return false;
    size_t width;
    g_autofree float *vectors =
        encoder_embed(matcher->encoder, (const char *const *)texts->pdata, texts->len, &width, err);
    if (!vectors)
        return false;

    Nearest nearest = nearest_anchors(matcher, vectors + NOUNS * width, reasons);
    for (size_t t = WORDINGS; t < texts->len; t++)
        near_reason(&nearest, (t - WORDINGS) / 2,
                    cosine_of(matcher, vectors + WHOLE * width, vectors + t * width) - MARGIN);
    *match = thing_of(nearest);
    return true;
}

bool aspect_matcher_identify(AspectMatcher *matcher, const Claims *claims, const Word *first,
                             const Word *end, const Reasons *reasons, AspectMatch *match,
                             fire_error **err)
{
    *match = (AspectMatch){MATCH_NONE};
    if (find_reason(matcher, first, end, reasons, match))
        return true;

    const Word *last = NULL;
    for (const Word *word = first; word < end && !word_is(end - 1, VERB); word++) {
        if (is_frame(matcher, claims, word) || was_given(word, reasons)) {
            /* "A frequent complaint" is a complaint, but "the pool area" is a pool. */
            bool heads = word_has(word, VAGUE | ITEM) || claims_role(claims, word, ROLE_FRAME);
            last = heads ? NULL : last;
            continue;
        }
        const Aspect *aspect = aspect_named(matcher, word, false);
        if (aspect && aspect->citable) {
            match->kind = MATCH_OUTSIDE;
            return true;
        }
        last = word_is(word, NOUN) ? word : last;
    }
    if (last)
        return identify_by_meaning(matcher, claims, first, last + 1, reasons, match, err);

    /* A word that describes may name a reason, as "fast" does the pace, but is too vague to accuse.
     */
    bool describes =
        word_is(first, ADJECTIVE) || (word_is(first, VERB) && first->meaning.tone != 0);
    if (end - first > 1 || !describes || !has_content(first) ||
        claims_role(claims, first, ROLE_ANY))
        return true;
    bool ok = identify_by_meaning(matcher, claims, first, end, reasons, match, err);
    match->kind = match->kind == MATCH_REASON ? MATCH_REASON : MATCH_NONE;
    return ok;
}
