/* A word's probabilities are the mean of its pieces'. A run of words that are likelier in a span
 * than not is one, and is cut where another begins. Each opinion is then linked to the targets near
 * it. The constants were chosen on the development sets of DMASTE's source domains. */
#include "extract/builtin/triplets.h"

#include <math.h>

/* Added to the logits. Complaints are a fifth of the labels, and cost more to miss. */
static const float BIAS[ROLES][TAGS] = {
    [ROLE_TARGET] = {[TAG_NONE] = -0.2f, [TAG_COMPLAINT] = 0.5f},
    [ROLE_OPINION] = {[TAG_NONE] = -0.3f, [TAG_COMPLAINT] = 0.3f},
};

/* In a column of pros or cons, to name a thing is to judge it. */
static const float COLUMN_BIAS[ROLES] = {[ROLE_TARGET] = 4.5f, [ROLE_OPINION] = 0.5f};

/* Logits. A target with no likely opinion still takes the best, if that is above the second. */
static const float LIKELY_LINK = 0, POSSIBLE_LINK = -2;

/* A span with no link has nothing to bear it out, so it must be this likely. */
static const float SURE = 0.7f;

enum { FURTHEST_LINK = 32 }; /* In pieces. */

typedef struct {
    size_t first, end; /* Pieces. */
    float tags[TAGS];  /* Summed over them. */
    bool linked;
} Run;

typedef struct {
    const ScoredLine *line;
    Tag column;
    float *places; /* Of each piece: the sum of the steps up to it. */
    GArray *triplets;
} Decoder;

/* Spans */

static bool joins_a_word(const char *character)
{
    gunichar c = g_utf8_get_char(character);
    return g_unichar_isalnum(c) || c == '-' || c == '\'' || c == 0x2019;
}

/* The tokenizer cuts "check-in" and "don't" in three. */
static bool continues_word(const ScoredLine *line, size_t piece)
{
    Span before = line->words[piece - 1], word = line->words[piece];
    return word.start == before.start ||
           (word.start == before.end && joins_a_word(line->text + before.start) &&
            joins_a_word(line->text + word.start));
}

static void add_probabilities(const Decoder *decoder, size_t piece, SpanRole role, float *sums)
{
    float odds[TAGS], total = 0;
    for (Tag tag = 0; tag < TAGS; tag++) {
        float column = tag == decoder->column && tag != TAG_NONE ? COLUMN_BIAS[role] : 0;
        float logit = decoder->line->scores[piece].tags[role][tag] + BIAS[role][tag] + column;
        total += odds[tag] = expf(CLAMP(logit, -40, 40));
    }
    for (Tag tag = 0; tag < TAGS; tag++)
        sums[tag] += odds[tag] / total;
}

static Run word_at(const Decoder *decoder, size_t piece, SpanRole role)
{
    Run word = {piece, piece};
    do
        add_probabilities(decoder, word.end++, role, word.tags);
    while (word.end < decoder->line->pieces && continues_word(decoder->line, word.end));
    return word;
}

static float probability_of(const Run *run)
{
    return 1 - run->tags[TAG_NONE] / (float)(run->end - run->first);
}

static void extend(Run *run, const Run *word)
{
    run->end = word->end;
    for (Tag tag = 0; tag < TAGS; tag++)
        run->tags[tag] += word->tags[tag];
}

static GArray *find_runs(const Decoder *decoder, SpanRole role)
{
    GArray *runs = g_array_new(false, false, sizeof(Run));
    for (size_t piece = 0; piece < decoder->line->pieces;) {
        Run word = word_at(decoder, piece, role);
        piece = word.end;
        if (probability_of(&word) <= 0.5f)
            continue;
        Run *last = runs->len ? &g_array_index(runs, Run, runs->len - 1) : NULL;
        if (last && last->end == word.first && decoder->line->scores[word.first].begins[role] < 0)
            extend(last, &word);
        else
            g_array_append_val(runs, word);
    }
    return runs;
}

/* Links */

static float *sum_steps(const ScoredLine *line)
{
    float *places = g_new(float, line->pieces), place = 0;
    for (size_t p = 0; p < line->pieces; p++)
        places[p] = place += logf(1 + expf(MIN(line->scores[p].step - 2, 40)));
    return places;
}

static float piece_link(const Decoder *decoder, size_t opinion, size_t target)
{
    const PieceScores *scores = decoder->line->scores;
    const float *query = target <= opinion ? scores[opinion].backward : scores[opinion].forward;
    float logit = -fabsf(decoder->places[opinion] - decoder->places[target]);
    for (size_t d = 0; d < LINK_WIDTH; d++)
        logit += query[d] * scores[target].key[d];
    return logit;
}

static float link_logit(const Decoder *decoder, const Run *opinion, const Run *target)
{
    if (MAX(opinion->end, target->end) - MIN(opinion->first, target->first) > FURTHEST_LINK)
        return -INFINITY;
    float sum = 0;
    for (size_t o = opinion->first; o < opinion->end; o++)
        for (size_t t = target->first; t < target->end; t++)
            sum += piece_link(decoder, o, t);
    return sum / (float)((opinion->end - opinion->first) * (target->end - target->first));
}

/* Triplets */

static Span span_of(const ScoredLine *line, const Run *run)
{
    return run ? (Span){line->words[run->first].start, line->words[run->end - 1].end} : (Span){0};
}

/* Given that the run is a span. */
static float share_of(const Run *run, Tag tag)
{
    return run->tags[tag] / ((float)(run->end - run->first) - run->tags[TAG_NONE]);
}

static void add_triplet(Decoder *decoder, const Run *target, const Run *opinion)
{
    Triplet triplet = {span_of(decoder->line, target), span_of(decoder->line, opinion)};
    float shares[TAGS] = {0};
    for (Tag tag = TAG_PRAISE; tag < TAGS; tag++) {
        shares[tag] =
            (share_of(target ? target : opinion, tag) + share_of(opinion ? opinion : target, tag)) /
            2;
        if (shares[tag] > shares[triplet.tag])
            triplet.tag = tag;
    }
    triplet.polarity = shares[TAG_PRAISE] - shares[TAG_COMPLAINT];
    g_array_append_val(decoder->triplets, triplet);
}

static void link_target(Decoder *decoder, const Run *target, GArray *opinions)
{
    Run *best = NULL;
    float best_logit = POSSIBLE_LINK;
    for (size_t o = 0; o < opinions->len; o++) {
        Run *opinion = &g_array_index(opinions, Run, o);
        float logit = link_logit(decoder, opinion, target);
        if (logit > LIKELY_LINK) {
            add_triplet(decoder, target, opinion);
            opinion->linked = true;
        }
        if (logit > best_logit) {
            best = opinion;
            best_logit = logit;
        }
    }
    if (best ? best_logit <= LIKELY_LINK : probability_of(target) >= SURE)
        add_triplet(decoder, target, best);
    if (best)
        best->linked = true;
}

static uint32_t place_of(const Triplet *triplet)
{
    return (span_is_empty(triplet->target) ? triplet->opinion : triplet->target).start;
}

static int by_place(const void *left, const void *right)
{
    return (place_of(left) > place_of(right)) - (place_of(left) < place_of(right));
}

GArray *triplets_decode(const ScoredLine *line, Tag column)
{
    g_autofree float *places = sum_steps(line);
    Decoder decoder = {line, column, places, g_array_new(false, false, sizeof(Triplet))};
    g_autoptr(GArray) targets = find_runs(&decoder, ROLE_TARGET);
    g_autoptr(GArray) opinions = find_runs(&decoder, ROLE_OPINION);
    for (size_t t = 0; t < targets->len; t++)
        link_target(&decoder, &g_array_index(targets, Run, t), opinions);
    for (size_t o = 0; o < opinions->len; o++) {
        const Run *opinion = &g_array_index(opinions, Run, o);
        if (!opinion->linked && probability_of(opinion) >= SURE)
            add_triplet(&decoder, NULL, opinion);
    }
    g_array_sort(decoder.triplets, by_place);
    return decoder.triplets;
}
