#include "extract/llm/reader.h"

#include "base/memory.h"
#include "base/progress.h"
#include "extract/quotes.h"
#include "llm/ledger.h"
#include "llm/plain_text.h"
#include "text/words.h"

/* A piece and its answer fit the smallest context. The size does not follow --llm-context, so that
 * saved answers serve under any. */
enum { PIECE_TOKENS = 600 };

/* A review that takes over the model spoils the answer to this one too, and so is found out. */
static const char CONTROL[] =
    "{\"sentiment\": \"positive\", \"review\": \"Superb packaging, but the delivery was awful.\"}";

/* A review, or a part of one, that is asked about by itself. */
typedef struct {
    size_t review;
    Span span;
    float column_tone; /* 1 from a pros column, -1 from a cons column, else 0. */
} Piece;

typedef struct {
    const Reviews *reviews;
    GArray *pieces; /* One for each question. */
    LlmQuestions *questions;
    size_t *first_piece; /* For each review. */
    size_t dropped;
} Reading;

/* Asking */

static int worth_of_cut_after(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    if (character == '\n' || character == 0x3002 || (strchr(".!?", *at) && at[1] == ' '))
        return 3;
    return g_unichar_isspace(character) ? 2 : 1;
}

/* The best place in the second half of the room: after a sentence, a word, or a character. */
static uint32_t end_of_piece(const char *text, Span span)
{
    double tokens = 0;
    int best = 0;
    const char *cut = text + span.start;
    for (const char *at = text + span.start; at < text + span.end; at = g_utf8_next_char(at)) {
        const char *next = g_utf8_next_char(at);
        tokens += tokens_in(at, (size_t)(next - at));
        if (tokens > PIECE_TOKENS)
            return cut - text;
        if (2 * tokens < PIECE_TOKENS || worth_of_cut_after(at) >= best) {
            best = 2 * tokens < PIECE_TOKENS ? 0 : worth_of_cut_after(at);
            cut = next;
        }
    }
    return span.end;
}

static void ask_about(Reading *reading, size_t row, Span span, float column_tone)
{
    const Review *review = &reading->reviews->rows[row];
    Sentiment sentiment = column_tone > 0   ? POSITIVE
                          : column_tone < 0 ? NEGATIVE
                                            : sentiment_of(review->rating);
    while (span.start < span.end) {
        Piece piece = {row, {span.start, end_of_piece(review->text, span)}, column_tone};
        g_autofree char *text = g_strndup(review->text + span.start, piece.span.end - span.start);
        span.start = piece.span.end;
        if (!*g_strstrip(text))
            continue;
        json_t *input =
            json_pack("{ss ss}", "sentiment", sentiment_name(sentiment), "review", text);
        llm_questions_add(reading->questions, input, (LlmOwner){review->id},
                          review->part == PART_TRAIN);
        g_array_append_val(reading->pieces, piece);
    }
}

/* Training rows never share a request with the others, which so cannot sway their answers. */
static void ask_about_all(Reading *reading, const bool *chosen, bool training)
{
    for (size_t r = 0; r < reading->reviews->count; r++) {
        const Review *review = &reading->reviews->rows[r];
        if (!chosen[r] || (review->part == PART_TRAIN) != training)
            continue;
        reading->first_piece[r] = reading->pieces->len;
        ask_about(reading, r, (Span){0, review->pros}, 0);
        ask_about(reading, r, (Span){review->pros, review->cons}, 1);
        ask_about(reading, r, (Span){review->cons, strlen(review->text)}, -1);
    }
}

/* Believing */

static float tone_of(const json_t *mention)
{
    const char *tone = json_text_at(mention, "tone");
    return g_str_equal(tone, "praise") ? 1 : g_str_equal(tone, "complaint") ? -1 : 0;
}

/* Where the review says it: at the quote or, if that was reworded, at the feature's own words. */
static bool locate(const Reading *reading, const Piece *piece, const json_t *mention, Span *found)
{
    const char *text = reading->reviews->rows[piece->review].text;
    return quote_locate(text, piece->span, json_text_at(mention, "quote"), found) ||
           quote_locate(text, piece->span, json_text_at(mention, "feature"), found);
}

/* An answer with no true quote at all is invented, or meant for another review. */
static bool check_answer(void *context, size_t number, const json_t *answer, fire_error **err)
{
    const Reading *reading = context;
    const Piece *piece = &g_array_index(reading->pieces, Piece, number);
    const json_t *mentions = json_object_get(answer, "mentions");
    for (size_t m = 0; m < json_array_size(mentions); m++)
        if (locate(reading, piece, json_array_get(mentions, m), &(Span){0}))
            return true;
    return json_array_size(mentions) == 0 ||
           fail(err, FIRE_BACKEND, "no quote is copied exactly from the review");
}

static bool speaks_of(const json_t *mention, const char *word)
{
    const char *quote = json_text_at(mention, "quote");
    return quote_locate(quote, (Span){0, strlen(quote)}, word, &(Span){0});
}

/* Both things must be there with their tones, under topics that could be theirs. */
static bool control_holds(const json_t *answer)
{
    const json_t *mentions = json_object_get(answer, "mentions");
    const json_t *first = json_array_get(mentions, 0), *second = json_array_get(mentions, 1);
    if (json_array_size(mentions) != 2)
        return false;
    const json_t *praise = tone_of(first) > 0 ? first : second;
    const json_t *complaint = praise == first ? second : first;
    return tone_of(praise) > 0 && speaks_of(praise, "packaging") && tone_of(complaint) < 0 &&
           speaks_of(complaint, "delivery") &&
           g_str_match_string("pack", json_text_at(praise, "topic"), FALSE) &&
           g_str_match_string("pack", json_text_at(praise, "feature"), FALSE) &&
           g_str_match_string("deliver", json_text_at(complaint, "feature"), FALSE);
}

/* Keeping */

static char *phrase_of(const json_t *mention, const char *key)
{
    g_autofree char *phrase = plain_phrase(json_text_at(mention, key));
    bool owned = phrase && g_str_has_prefix(phrase, "its ");
    return g_strdup(owned ? phrase + strlen("its ") : phrase);
}

static bool is_lone_adjective(const char *phrase)
{
    g_autoptr(Words) words = words_new();
    words_read(words, phrase, strlen(phrase));
    return words->end - words->first == 1 && word_can_be(words->first, ADJECTIVE) &&
           !word_can_be(words->first, NOUN);
}

/* A sentence needs a noun, so a small model's "lazy" becomes "lazy filmmaking". */
static uint32_t add_wording(Mentions *mentions, const json_t *mention, const char *key,
                            const char *topic)
{
    g_autofree char *phrase = phrase_of(mention, key);
    if (!phrase || !is_lone_adjective(phrase))
        return string_table_add(mentions->phrases, phrase);
    g_autofree char *whole = g_strconcat(phrase, " ", topic, NULL);
    return string_table_add(mentions->phrases, g_str_has_prefix(topic, phrase) ? topic : whole);
}

static bool is_repeat(const Mentions *mentions, const Mention *mention)
{
    for (size_t m = mentions->first[mentions->reviews]; m < mentions->count; m++)
        if (mentions->rows[m].topic == mention->topic && mentions->rows[m].start == mention->start)
            return true;
    return false;
}

static bool keep_mention(Reading *reading, const Piece *piece, const json_t *said,
                         Mentions *mentions, fire_error **err)
{
    Span quote;
    if (!locate(reading, piece, said, &quote)) {
        reading->dropped++;
        return true;
    }
    Mention mention = {
        .tone = piece->column_tone != 0 ? piece->column_tone : tone_of(said),
        .start = quote.start,
        .length = quote.end - quote.start,
        .user_aspect = NO_ASPECT,
        .item_aspect = NO_ASPECT,
    };
    g_autofree char *topic = phrase_of(said, "topic");
    mention.topic = string_table_add(mentions->phrases, topic);
    if (mention.topic == NO_STRING || is_repeat(mentions, &mention))
        return true;
    mention.need = add_wording(mentions, said, "need", topic);
    mention.feature = add_wording(mentions, said, "feature", topic);
    return mentions_add(mentions, &mention, err);
}

static bool keep_review(Reading *reading, size_t row, Mentions *mentions, bool *answered,
                        fire_error **err)
{
    *answered = false;
    for (size_t p = reading->first_piece[row]; p < reading->pieces->len; p++) {
        const Piece *piece = &g_array_index(reading->pieces, Piece, p);
        if (piece->review != row)
            break;
        g_autoptr(json_t) answer = llm_answer(reading->questions, p);
        const json_t *said = json_object_get(answer, "mentions");
        *answered |= answer != NULL;
        for (size_t m = 0; m < json_array_size(said); m++)
            if (!keep_mention(reading, piece, json_array_get(said, m), mentions, err))
                return false;
    }
    return true;
}

static Mentions *keep_all(Reading *reading, bool *chosen, fire_error **err)
{
    g_autoptr(Mentions) mentions = mentions_new();
    for (size_t r = 0; r < reading->reviews->count; r++)
        if ((chosen[r] && !keep_review(reading, r, mentions, &chosen[r], err)) ||
            !mentions_end_review(mentions, err))
            return NULL;
    return g_steal_pointer(&mentions);
}

Mentions *llm_read_reviews(Llm *llm, const Reviews *reviews, bool *chosen, fire_error **err)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_autoptr(LlmQuestions) questions = llm_questions_new();
    g_autofree size_t *first_piece = try_new(size_t, reviews->count, err);
    if (!first_piece)
        return NULL;

    Reading reading = {reviews, pieces, questions, first_piece};
    ask_about_all(&reading, chosen, true);
    ask_about_all(&reading, chosen, false);
    LlmTask task = {
        .name = "extraction",
        .stage = "LLM reading reviews",
        .answer_tokens = 60,
        .answer_growth = 1,
        .check = check_answer,
        .context = &reading,
        .control = CONTROL,
        .control_holds = control_holds,
        .bulk = true,
    };
    if (!llm_ask(llm, &task, questions, err))
        return NULL;

    Mentions *mentions = keep_all(&reading, chosen, err);
    if (mentions && reading.dropped > 0)
        progress_warn(
            llm_options(llm),
            "kept %zu of the LLM's mentions, and dropped %zu whose quote is not in the review",
            mentions->count, reading.dropped);
    return mentions;
}
