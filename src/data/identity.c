/* Two rows about one item are versions of one review if they have:
 *   - one id; or
 *   - one user, known by an id and not by a name that others may share; or
 *   - the same words, where that is no coincidence.
 * Different ids from the shop overrule the last two. Where there is doubt, both rows are kept.
 *
 * In files, one id under two items is one review that the shop shows twice, or two sources that
 * both count from 1. So only a posted review can move to another item. */
#include "data/identity.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "base/random.h"

/* Strangers write "Great product, fast delivery" alike, but not two or three sentences. */
enum { DISTINCTIVE_BYTES = 80 };

static uint64_t hash_words(const Review *review, const char *user, const char *item)
{
    return hash_text(hash_text(hash_text(0, user), item), review->text);
}

/* People keep the ids that come of this, so it must never change. */
static uint64_t hash_content(const Review *review, const char *user, const char *item)
{
    uint64_t hash =
        hash_bytes(hash_words(review, user, item), &review->rating, sizeof review->rating);
    return hash_number(hash, (uint64_t)review->time);
}

char *review_content_id(const Review *review, const char *user, const char *item)
{
    return g_strdup_printf(OUR_ID_PREFIX "%016" G_GINT64_MODIFIER "x",
                           hash_content(review, user, item));
}

char *review_id(const Reviews *reviews, size_t row)
{
    const char *given = reviews->rows[row].given_id;
    return given ? g_strdup(given)
                 : review_content_id(&reviews->rows[row], review_user(reviews, row),
                                     review_item(reviews, row));
}

static bool has_our_id(const Review *review)
{
    return !review->given_id || g_str_has_prefix(review->given_id, OUR_ID_PREFIX);
}

static bool has_lasting_id(const Review *review)
{
    return !has_our_id(review) && !review->id_counts_rows;
}

static bool is_long(const Review *review)
{
    return strnlen(review->text, DISTINCTIVE_BYTES) == DISTINCTIVE_BYTES;
}

bool review_is_distinctive(const Review *review)
{
    return review->user != NO_STRING || is_long(review);
}

static bool has_user_id(const Review *review)
{
    return review->user != NO_STRING && !review->user_is_name;
}

typedef enum { BY_ID, BY_USER, BY_WORDS, BY_ID_ELSEWHERE, MATCHES } Match;

static uint64_t id_key(const Reviews *reviews, size_t row)
{
    g_autofree char *id = review_id(reviews, row);
    return hash_text(reviews->rows[row].item, id);
}

/* What versions of one review have in common; 0 if this one cannot be matched in that way. */
static uint64_t key_of(const Reviews *reviews, size_t row, Match match)
{
    const Review *review = &reviews->rows[row];
    if (match == BY_ID)
        return id_key(reviews, row);
    if (match == BY_USER)
        return has_user_id(review) ? hash_number(hash_number(0, review->item), review->user) : 0;
    if (match == BY_ID_ELSEWHERE)
        return has_our_id(review) ? 0 : hash_text(NO_STRING, review->given_id);
    if (!review_is_distinctive(review))
        return 0;
    bool may_be_redated = review->user != NO_STRING && is_long(review);
    return (may_be_redated ? hash_words : hash_content)(review, review_user(reviews, row),
                                                        review_item(reviews, row));
}

static bool ids_differ(const Review *a, const Review *b)
{
    return a->given_id && b->given_id && !a->id_counts_rows && !b->id_counts_rows &&
           has_our_id(a) == has_our_id(b) && !g_str_equal(a->given_id, b->given_id);
}

/* Two sources may use one id, and every file has a row 1. */
static bool id_is_proof(const Review *old, const Review *new)
{
    if (has_user_id(old) && has_user_id(new))
        return new->given_id && old->user == new->user;
    if (new->id_counts_rows)
        return g_str_equal(old->text, new->text) ||
               (old->user == new->user && old->user != NO_STRING && old->time == new->time);
    return new->given_id;
}

static bool has_moved(const Review *old, const Review *new)
{
    bool same_user = new->user != NO_STRING && new->user == old->user;
    return new->posted && (same_user || (*new->text && g_str_equal(old->text, new->text)));
}

/* A review that is added with no date was written just now; in a file, it may be of any age. */
static bool is_outdated(const Review *new, const Review *old)
{
    return new->time < old->time && (new->time || !new->live);
}

typedef struct {
    Reviews *reviews;
    HashIndex *latest; /* By key, 1 + the last row that had it. */
    size_t *replacements;
} Matcher;

static size_t latest_version(const Matcher *matcher, size_t row)
{
    while (matcher->replacements[row] != NO_ROW)
        row = matcher->replacements[row];
    return row;
}

static size_t find_version(const Matcher *matcher, size_t row, Match match, uint64_t key)
{
    const size_t *found = key ? hash_index_find(matcher->latest, key) : NULL;
    if (!found)
        return NO_ROW;
    size_t other = latest_version(matcher, *found - 1);
    const Review *old = &matcher->reviews->rows[other], *new = &matcher->reviews->rows[row];
    bool same = match == BY_ID             ? id_is_proof(old, new)
                : match == BY_ID_ELSEWHERE ? has_moved(old, new)
                                           : !ids_differ(old, new);
    return same ? other : NO_ROW;
}

/* An edit says what has changed, and need not repeat the rest. */
static void fill_in_edit(Review *edit, const Review *old)
{
    edit->time = edit->time ? edit->time : old->time;
    edit->attributes = edit->attributes ? edit->attributes : old->attributes;
    edit->user = edit->user == NO_STRING ? old->user : edit->user;
    edit->user_is_name |= old->user_is_name && edit->user == old->user;
}

static void replace(Matcher *matcher, size_t old, size_t new)
{
    Reviews *reviews = matcher->reviews;
    Review *review = &reviews->rows[new];
    matcher->replacements[old] = new;
    if (has_our_id(review) &&
        (has_lasting_id(&reviews->rows[old]) || (review->live && !review->given_id))) {
        g_autofree char *id = review_id(reviews, old);
        review->given_id = g_string_chunk_insert(reviews->texts, id);
    }
    if (review->live && !review->id) /* One that is stored has been filled in. */
        fill_in_edit(review, &reviews->rows[old]);
}

static void match_row(Matcher *matcher, size_t row, const uint64_t keys[MATCHES])
{
    const Review *rows = matcher->reviews->rows;
    size_t versions[MATCHES];
    for (Match match = 0; match < MATCHES; match++) {
        bool settled = match == BY_ID_ELSEWHERE && versions[BY_ID] != NO_ROW;
        versions[match] = settled ? NO_ROW : find_version(matcher, row, match, keys[match]);
        if (versions[match] != NO_ROW && is_outdated(&rows[row], &rows[versions[match]])) {
            matcher->replacements[row] = versions[match];
            return;
        }
    }
    for (Match match = 0; match < MATCHES; match++)
        if (versions[match] != NO_ROW && !ids_differ(&rows[versions[match]], &rows[row]))
            replace(matcher, versions[match], row);
}

static bool has_given_ids(const Reviews *reviews)
{
    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].given_id)
            return true;
    return false;
}

size_t *reviews_find_replacements(Reviews *reviews, size_t settled, fire_error **err)
{
    g_autoptr(HashIndex) latest = hash_index_new(sizeof(size_t));
    Matcher matcher = {reviews, latest, try_new(size_t, reviews->count, err)};
    bool by_id = has_given_ids(reviews); /* Or nobody asks for a content id, which is costly. */
    for (size_t r = 0; matcher.replacements && r < reviews->count; r++) {
        uint64_t keys[MATCHES];
        for (Match match = 0; match < MATCHES; match++)
            keys[match] = match != BY_ID || by_id ? key_of(reviews, r, match) : 0;
        matcher.replacements[r] = NO_ROW;
        if (r >= settled)
            match_row(&matcher, r, keys);
        for (Match match = 0; match < MATCHES; match++)
            if (keys[match])
                *(size_t *)hash_index_enter(latest, keys[match]) = r + 1;
    }
    return matcher.replacements;
}

static bool claim_id(HashIndex *taken, const Reviews *reviews, size_t row)
{
    size_t before = hash_index_count(taken);
    return hash_index_add(taken, id_key(reviews, row)) == before;
}

/* Reviews that are alike in everything are told apart by "-2", "-3" and so on. */
static void number_twin(HashIndex *taken, Reviews *reviews, size_t row)
{
    g_autofree char *id = review_id(reviews, row);
    uint64_t first = id_key(reviews, row);
    do {
        size_t *twins = hash_index_enter(taken, first);
        g_autofree char *numbered = g_strdup_printf("%s-%zu", id, ++*twins + 1);
        reviews->rows[row].given_id = g_string_chunk_insert(reviews->texts, numbered);
    } while (!claim_id(taken, reviews, row));
}

void reviews_make_ids_unique(Reviews *reviews)
{
    g_autoptr(HashIndex) taken = hash_index_new(sizeof(size_t));
    for (size_t r = 0; r < reviews->count; r++) {
        if (claim_id(taken, reviews, r))
            continue;
        reviews->rows[r].given_id = NULL;
        reviews->rows[r].id_counts_rows = false;
        if (!claim_id(taken, reviews, r))
            number_twin(taken, reviews, r);
    }
}

Reviews *reviews_without_replaced(const Reviews *reviews, const size_t *replacements,
                                  fire_error **err)
{
    g_autofree bool *dropped = try_new(bool, reviews->count, err);
    for (size_t r = 0; dropped && r < reviews->count; r++)
        dropped[r] = replacements[r] != NO_ROW;
    return dropped ? reviews_without(reviews, dropped, err) : NULL;
}
