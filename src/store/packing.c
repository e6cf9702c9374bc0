#include "store/packing.h"

#include <math.h>

/* A mention is this; then, if `length` has the bit HAS_SPANS, its target and opinion; then its
 * topic, need and feature, each ending in a zero byte. Format 1 never sets the bit. */
typedef struct {
    float tone;
    uint32_t start, length;
    uint16_t user_aspect, item_aspect;
} Numbers;

_Static_assert(sizeof(Numbers) == 16 && sizeof(Span) == 8, "project files keep these bytes");

static const uint32_t HAS_SPANS = UINT32_C(1) << 31;

static void pack_phrase(GByteArray *bytes, const Mentions *mentions, uint32_t phrase)
{
    const char *text = phrase == NO_STRING ? "" : string_table_text(mentions->phrases, phrase);
    g_byte_array_append(bytes, (const guint8 *)text, strlen(text) + 1);
}

void pack_mentions(GByteArray *bytes, const Mentions *mentions, size_t review)
{
    for (size_t m = mentions->first[review]; m < mentions->first[review + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        Numbers numbers = {mention->tone, mention->start, mention->length, mention->user_aspect,
                           mention->item_aspect};
        Span spans[] = {mention->target, mention->opinion};
        bool has_spans = !span_is_empty(mention->target) || !span_is_empty(mention->opinion);
        numbers.length |= has_spans ? HAS_SPANS : 0;
        g_byte_array_append(bytes, (const guint8 *)&numbers, sizeof numbers);
        g_byte_array_append(bytes, (const guint8 *)spans, has_spans ? sizeof spans : 0);
        pack_phrase(bytes, mentions, mention->topic);
        pack_phrase(bytes, mentions, mention->need);
        pack_phrase(bytes, mentions, mention->feature);
    }
}

static bool take(Packed *packed, void *value, size_t size)
{
    if ((size_t)(packed->end - packed->at) < size)
        return false;
    memcpy(value, packed->at, size);
    packed->at += size;
    return true;
}

static bool take_phrase(Packed *packed, const char **phrase)
{
    const char *stop;
    g_utf8_validate_len(packed->at, packed->end - packed->at, &stop);
    if (stop == packed->end || *stop)
        return false;
    *phrase = stop > packed->at ? packed->at : NULL;
    packed->at = stop + 1;
    return true;
}

static bool is_between_characters(const char *text, size_t length, size_t offset)
{
    return offset == length || (offset < length && (text[offset] & 0xc0) != 0x80);
}

static bool is_part_of(const char *text, size_t length, size_t start, size_t end)
{
    return start <= end && is_between_characters(text, length, start) &&
           is_between_characters(text, length, end);
}

bool unpack_mention(Packed *packed, const char *text, size_t length, Unpacked *unpacked)
{
    Numbers numbers;
    Span spans[2] = {0};
    if (!take(packed, &numbers, sizeof numbers) ||
        (numbers.length & HAS_SPANS && !take(packed, spans, sizeof spans)))
        return false;
    numbers.length &= ~HAS_SPANS;
    unpacked->mention = (Mention){.tone = numbers.tone,
                                  .start = numbers.start,
                                  .length = numbers.length,
                                  .user_aspect = numbers.user_aspect,
                                  .item_aspect = numbers.item_aspect,
                                  .target = spans[0],
                                  .opinion = spans[1]};
    return take_phrase(packed, &unpacked->topic) && take_phrase(packed, &unpacked->need) &&
           take_phrase(packed, &unpacked->feature) && fabsf(numbers.tone) <= 1 &&
           is_part_of(text, length, numbers.start, (size_t)numbers.start + numbers.length) &&
           is_part_of(text, length, spans[0].start, spans[0].end) &&
           is_part_of(text, length, spans[1].start, spans[1].end);
}

bool unpack_mentions(Packed packed, const char *text, Mentions *mentions, fire_error **err)
{
    size_t length = strlen(text);
    while (packed.at < packed.end) {
        Unpacked next;
        if (!unpack_mention(&packed, text, length, &next))
            return fail(err, FIRE_BAD_INPUT, "the mentions of a review are damaged");
        next.mention.topic = string_table_add(mentions->phrases, next.topic ? next.topic : "");
        next.mention.need = string_table_add(mentions->phrases, next.need);
        next.mention.feature = string_table_add(mentions->phrases, next.feature);
        if (!mentions_add(mentions, &next.mention, err))
            return false;
    }
    return mentions_end_review(mentions, err);
}

/* In a range, each review's bytes follow their count. */
GBytes *pack_range(const Mentions *mentions, size_t begin, size_t end)
{
    GByteArray *bytes = g_byte_array_new();
    for (size_t r = begin; r < end; r++) {
        uint32_t size = 0, start = bytes->len + sizeof size;
        g_byte_array_set_size(bytes, start);
        pack_mentions(bytes, mentions, r);
        size = bytes->len - start;
        memcpy(bytes->data + start - sizeof size, &size, sizeof size);
    }
    return g_byte_array_free_to_bytes(bytes);
}

bool unpack_range(GBytes *bytes, const Reviews *reviews, Mentions *mentions, fire_error **err)
{
    Packed range = {g_bytes_get_data(bytes, NULL)};
    range.end = range.at + g_bytes_get_size(bytes);
    for (uint32_t size; take(&range, &size, sizeof size); range.at += size) {
        if (size > (size_t)(range.end - range.at) || mentions->reviews == reviews->count)
            return fail(err, FIRE_BAD_INPUT, "the saved mentions are damaged");
        const char *text = reviews->rows[mentions->reviews].text;
        if (!unpack_mentions((Packed){range.at, range.at + size}, text, mentions, err))
            return false;
    }
    return true;
}
